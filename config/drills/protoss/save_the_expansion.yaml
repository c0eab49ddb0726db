version: 1
about: Guards worth under three times the raiders save an expansion; the rest stay put.
terrain: terrain/two_ways.yaml
frames: 720
runs: 5
in_charge: tactics
stance: { may_attack: false }
settings: { tactics.boss: search }
fires: defend_area
until_gone: vultures
measure: { kind: kept, of: [expansion, probes], at_least: 600 }

ours:
  research: [singularity_charge]
  units:
    nexus: { at: [8, 32.5] }
    expansion: { type: nexus, at: [8, 54.5] }
    probes: { count: 8, at: [4, 54] }
    dragoons: { count: 16, at: [26, 44] }

theirs:
  units:
    vultures: { count: 4, at: [34, 59] }
  orders:
    - { do: attack_move, to: [6, 54] }
