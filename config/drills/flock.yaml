version: 1
about: A squad marches as a body and not in file.
frames: 300
skill: flock
measure: cohesion

ours:
  units:
    dragoons: { count: 12, at: [14, 8] }
  orders:
    - { do: attack_area, to: [56, 24], hurry: true }
