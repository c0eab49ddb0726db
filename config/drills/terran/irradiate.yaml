version: 1
about: Vessels irradiate a flock of mutalisks.
frames: 500
skill: irradiate

ours:
  research: [irradiate]
  units:
    marines: { count: 10, at: [22, 16] }
    vessels: { type: science_vessel, count: 2, at: [22, 16], energy: 160 }
  orders:
    - { do: attack_area, to: [50, 16], boldness: 2 }

theirs:
  units:
    mutalisks: { count: 9, spacing: 0, at: [44, 16] }
  orders:
    - { do: attack_move }
