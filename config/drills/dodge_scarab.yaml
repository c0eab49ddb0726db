version: 1
about: Dragoons part as a scarab comes, so that it hits only one.
frames: 400
skill: dodge_scarab

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 8, at: [24, 16] }
  orders:
    - { do: attack_area, to: [44, 16], boldness: 2 }

theirs:
  minerals: 200
  units:
    reavers: { count: 2, at: [39, 16], ammo: 5 }
    guards: { type: dragoon, count: 2, at: [37, 16] }
  orders:
    - { do: hold }
