version: 1
about: An arbiter freezes the first through a door, and so cuts off the rest.
frames: 400
skill: stasis
runs: 8
terrain: terrain/doors.yaml
measure: kept

ours:
  research: [stasis_field]
  units:
    dragoons: { count: 6, at: [24, 17] }
    arbiter: { at: [27, 17], energy: 120 }
    observer: { at: [39, 17] }
  orders:
    - { do: defend_area, who: [dragoons, arbiter], to: [25, 17], facing: [30, 17], radius: 6 }

theirs:
  units:
    goliaths: { count: 14, columns: 7, at: [44, 17] }
    spotter: { type: observer, at: [22, 20] }
  orders:
    - { do: attack_move, who: goliaths, to: [22, 17] }
