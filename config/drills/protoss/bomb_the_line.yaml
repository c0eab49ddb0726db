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
    dragoons: { count: 14, at: [40, 32] }
    zealots: { count: 4, at: [35, 32] }
    shuttle: { at: [35, 30] }
    observer: { at: [68, 32] }

theirs:
  research: [tank_siege_mode]
  units:
    command_center: { at: [88, 32.5] }
    tanks: { type: sieged_tank, count: 6, columns: 2, at: [73, 34] }
    vultures: { count: 4, at: [69, 33] }
