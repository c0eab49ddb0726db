version: 1
about: A drop that finds goliaths waiting turns back with its shuttle and reaver alive.
terrain: terrain/two_ways.yaml
frames: 1200
runs: 5
in_charge: tactics
stance: { may_attack: true }
settings: { tactics.boss: search }
fires: drop
measure: { kind: survivors, of: [reaver, shuttle], at_least: 1.6 }

ours:
  units:
    nexus: { at: [8, 32.5] }
    reaver: { at: [24, 34], ammo: 5 }
    shuttle: { at: [24, 32] }
    front_eye: { type: observer, at: [48, 32] }
    north_eye: { type: observer, at: [48, 10] }

theirs:
  units:
    command_center: { at: [88, 32.5] }
    goliaths: { count: 8, at: [84, 34], spacing: 1.5 }
    front: { type: sieged_tank, count: 3, at: [54, 32] }
    north: { type: sieged_tank, count: 3, at: [54, 10] }
  orders:
    - { do: hold }
