version: 1
about: Archons keep apart near a science vessel.
frames: 200
skill: spread_against_emp
measure: kept

ours:
  units:
    archons: { count: 4, at: [24, 16] }
    observer: { at: [30, 16] }
  orders:
    - { do: take_formation, to: [24, 16], facing: [34, 16], radius: 3 }

theirs:
  research: [emp_shockwave]
  units:
    science_vessel: { at: [35, 16], energy: 110 }
  orders:
    - { do: cast, tech: emp_shockwave, targets: [archon], frame: 72 }
