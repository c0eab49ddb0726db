version: 1
about: A crowd passes a narrow door without clogging it.
frames: 300
skill: file_through
terrain: terrain/doors.yaml
measure: { kind: arrived, to: [48, 17], within: 13 }

ours:
  units:
    dragoons: { count: 24, at: [23, 17] }
  orders:
    - { do: attack_area, to: [48, 17], hurry: true }
