version: 1
about: A crowd passes a choke without clogging it.
frames: 600
skill: file_through
terrain: choke
measure: { kind: arrival_speed, to: [48, 16], within: 13 }

ours:
  units:
    dragoons: { count: 36, at: [22, 16] }
  orders:
    - { do: attack_area, to: [48, 16], hurry: true }
