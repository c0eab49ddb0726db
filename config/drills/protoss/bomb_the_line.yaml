version: 1
about: A shuttle drops zealots on sieged tanks as the army goes in.
terrain: terrain/outposts.yaml
frames: 900
runs: 6
in_charge: tactics
stance: { may_attack: true }
settings: { tactics.boss: search }
without: { tactics.boss: scripted }
fires: plan_bomb
measure: trade

ours:
  research: [singularity_charge]
  units:
    nexus: { at: [8, 32.5] }
    probes: { count: 8, at: [4, 32] }
    dragoons: { count: 15, at: [32, 30] }
    zealots: { count: 4, at: [28, 30] }
    shuttle: { at: [28, 28] }
    observer: { at: [55, 32] }

theirs:
  research: [tank_siege_mode]
  units:
    command_center: { at: [88, 32.5] }
    tanks: { type: sieged_tank, count: 6, columns: 2, at: [60, 32] }
    vultures: { count: 4, at: [57, 32] }
