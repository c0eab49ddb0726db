version: 1
about: The first through a door leave room for the rest.
frames: 360
runs: 6
skill: clear_choke
terrain: terrain/doors.yaml
measure: { kind: arrived, to: [50, 17], within: 16 }

ours:
  units:
    dragoons: { count: 20, at: [24, 17] }
  orders:
    - { do: attack_area, to: [35.5, 17], hurry: true }
