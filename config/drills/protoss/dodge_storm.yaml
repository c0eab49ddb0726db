version: 1
about: Dragoons walk out of storms.
frames: 260
runs: 6
skill: dodge_storm
measure: kept

ours:
  units:
    dragoons: { count: 8, at: [26, 16] }
  orders:
    - { do: take_formation, to: [26, 16], facing: [26, 16], radius: 1 }

theirs:
  research: [psionic_storm]
  units:
    templar: { type: high_templar, at: [37, 16], energy: 200 }
    spotter: { type: observer, at: [28, 16] }
  orders:
    - { do: storm, who: templar }
