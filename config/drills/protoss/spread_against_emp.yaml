version: 1
about: Archons keep apart near a science vessel.
frames: 120
runs: 6
skill: spread_against_emp
measure: kept

ours:
  units:
    archons: { count: 5, at: [24, 16] }
    observer: { at: [28, 16] }
  orders:
    - { do: move_safely, to: [24, 16] }

theirs:
  research: [emp_shockwave]
  units:
    science_vessel: { at: [34, 16], energy: 110 }
  orders:
    - { do: cast, tech: emp_shockwave, targets: [archon], frame: 32 }
