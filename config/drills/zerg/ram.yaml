version: 1
about: Scourge share themselves out among vessels.
frames: 360
skill: ram

ours:
  units:
    scourges: { count: 10, at: [24, 16] }
  orders:
    - { do: attack_area, to: [50, 16], boldness: 2 }

theirs:
  units:
    vessels: { type: science_vessel, count: 5, at: [40, 16] }
  orders:
    - { do: hold }
