version: 1
about: Dragoons run after a beaten enemy between shots, and so keep it in range.
frames: 120
skill: close_in
measure: destroyed

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 9, columns: 1, at: [15, 16], jitter: 0.5 }
  orders:
    - { do: attack_area, to: [58, 16] }

theirs:
  units:
    siege_tanks: { count: 3, columns: 1, at: [19, 16], jitter: 0.5 }
  orders:
    - { do: move, to: [58, 6] }
