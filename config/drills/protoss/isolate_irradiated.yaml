version: 1
about: An irradiated zealot leaves the others.
frames: 360
runs: 6
skill: isolate_irradiated
measure: kept

ours:
  units:
    zealots: { count: 12, at: [26, 16] }
  orders:
    - { do: take_formation, to: [26, 16], facing: [26, 16], radius: 4 }

theirs:
  research: [irradiate]
  units:
    science_vessels: { count: 2, at: [35, 16], energy: 80 }
  orders:
    - { do: cast, tech: irradiate }
