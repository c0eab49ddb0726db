version: 1
about: A squad marches as a body, without treading on its own heels.
frames: 400
runs: 6
skill: flock
measure: { kind: arrival_speed, to: [54, 8], within: 9 }

ours:
  units:
    dragoons: { count: 20, at: [14, 24] }
  orders:
    - { do: attack_area, to: [54, 8], hurry: true }
