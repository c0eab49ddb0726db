# A fair opponent: a full economy, with the reactions of a practised player.
version: 1
economy: { max_probes: 55, max_bases: 4 }
tactics: { boss: scripted }
micro: { reaction_frames: 8 }
