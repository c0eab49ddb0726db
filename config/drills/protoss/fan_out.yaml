version: 1
about: A column spreads into an arc before it attacks.
frames: 600
runs: 16
skill: fan_out

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 10, columns: 5, at: [26, 16] }
    observer: { at: [33, 16] }
  orders:
    - { do: attack_area, to: [44, 16], boldness: 2 }

theirs:
  research: [singularity_charge]
  units:
    enemies: { type: dragoon, count: 9, at: [40, 16] }
