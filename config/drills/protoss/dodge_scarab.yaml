version: 1
about: Dragoons part as a scarab comes, so that it hits only one.
frames: 360
runs: 6
skill: dodge_scarab
measure: kept

ours:
  units:
    dragoons: { count: 9, at: [26, 16] }
  orders:
    - { do: attack_area, to: reavers, boldness: 2, hurry: true }

theirs:
  minerals: 200
  units:
    reavers: { count: 2, at: [39, 16], ammo: 5 }
  orders:
    - { do: hold }
