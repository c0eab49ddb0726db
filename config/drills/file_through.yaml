version: 1
about: A crowd passes a narrow door without clogging it.
frames: 480
skill: file_through
terrain: terrain/doors.yaml
measure: { kind: arrival_speed, to: [52, 17], within: 17 }

ours:
  units:
    dragoons: { count: 24, at: [23, 17] }
  orders:
    - { do: attack_area, to: [52, 17], hurry: true }
