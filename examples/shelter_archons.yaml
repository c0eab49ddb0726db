version: 1
about: Spent archons leave marines to the dragoons.
engines: [openbw, arena]
frames: 400
runs: 6
skill: shelter_archons
measure: { kind: survivors, of: [archons] }

ours:
  units:
    archons: { count: 2, at: [28, 16], shields: 60 }
    dragoons: { count: 8, at: [25, 16] }
  orders:
    - { do: attack_area, to: marines, boldness: 2 }

theirs:
  units:
    marines: { count: 14, at: [40, 16] }
  orders:
    - { do: hold }
