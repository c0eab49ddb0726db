version: 1
about: With raiders lost from sight, the army stays home rather than march out to bunkers.
terrain: terrain/two_ways.yaml
frames: 1100
runs: 5
in_charge: tactics
stance: { may_attack: true }
settings: { tactics.boss: search }
without: { tactics.boss: scripted }
fires: search
until_gone: vultures
measure: { kind: kept, of: [nexus, probes] }

ours:
  research: [singularity_charge]
  units:
    nexus: { at: [8, 32.5] }
    probes: { count: 24, at: [4, 32] }
    dragoons: { count: 6, at: [11, 32] }
    lookout: { type: probe, at: [26, 14], hp: 1, shields: 0 }
    front_eye: { type: observer, at: [50, 32] }
    north_eye: { type: observer, at: [50, 10] }

theirs:
  research: [ion_thrusters]
  units:
    command_center: { at: [88, 32.5] }
    front: { type: bunker, count: 4, columns: 1, at: [53.5, 32] }
    north: { type: bunker, count: 4, columns: 1, at: [53.5, 10] }
    vultures: { count: 9, at: [26, 9] }
  orders:
    - { do: move, who: vultures, to: [6, 5], frame: 40 }
    - { do: attack_move, who: vultures, to: [5, 32], frame: 500 }
