version: 1
about: A scattered squad draws together as it marches.
frames: 200
skill: flock
measure: cohesion

ours:
  units:
    dragoons: { count: 9, spacing: 3, at: [16, 16] }
  orders:
    - { do: attack_area, to: [58, 10], hurry: true }
