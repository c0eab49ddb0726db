# A gentle opponent: a small economy, slow hands, and no attack without a large lead.
version: 1
strategy: { learn: false }
economy: { max_probes: 28, max_bases: 2 }
tactics: { boss: scripted, attack_ratio: 2.0 }
micro: { targeting: random, reaction_frames: 24, disabled: [kite, pull_back_wounded, storm] }
