version: 1
about: A shuttle takes a reaver over a wall that tanks hold, and lands it at the base behind.
terrain: terrain/two_ways.yaml
frames: 1200
runs: 5
in_charge: tactics
stance: { may_attack: true }
settings: { tactics.boss: search }
without: { tactics.boss: scripted }
fires: drop
measure: trade

ours:
  minerals: 300
  units:
    nexus: { at: [8, 32.5] }
    reaver: { at: [24, 34], ammo: 5 }
    shuttle: { at: [24, 32] }
    front_eye: { type: observer, at: [48, 32] }
    north_eye: { type: observer, at: [48, 10] }

theirs:
  units:
    command_center: { at: [88, 32.5] }
    scvs: { count: 12, at: [92, 32] }
    front: { type: sieged_tank, count: 3, at: [54, 32] }
    north: { type: sieged_tank, count: 3, at: [54, 10] }
  orders:
    - { do: gather, who: scvs }
