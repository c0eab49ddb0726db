version: 1
about: An arbiter freezes the first up a ramp, and so cuts off the rest.
frames: 400
runs: 6
skill: stasis
terrain: terrain/doors.yaml
measure: kept

ours:
  research: [stasis_field]
  units:
    dragoons: { count: 6, at: [24, 17] }
    arbiter: { at: [27, 17], energy: 120 }
  orders:
    - { do: defend_area, to: [25, 17], facing: [30, 17], radius: 6 }

theirs:
  units:
    vanguard: { type: zealot, count: 3, at: [38, 17] }
    rest: { type: zealot, count: 16, at: [44, 17] }
  orders:
    - { do: attack_move, to: [22, 17] }
