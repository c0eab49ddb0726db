version: 1
about: An arbiter puts the tanks in stasis before the army goes in.
terrain: terrain/outposts.yaml
frames: 900
runs: 6
in_charge: tactics
stance: { may_attack: true }
settings: { tactics.boss: search }
without: { tactics.boss: scripted }
fires: plan_freeze
measure: trade

ours:
  research: [singularity_charge, stasis_field]
  units:
    nexus: { at: [8, 32.5] }
    probes: { count: 8, at: [4, 32] }
    dragoons: { count: 18, at: [32, 30] }
    arbiter: { at: [32, 30], energy: 200 }
    observer: { at: [55, 32] }

theirs:
  research: [tank_siege_mode]
  units:
    command_center: { at: [88, 32.5] }
    tanks: { type: sieged_tank, count: 7, columns: 2, at: [60, 32] }
    vultures: { count: 4, at: [57, 32] }
    science_vessel: { at: [61, 32] }
