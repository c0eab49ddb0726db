version: 1
about: A high templar drops behind the fighters.
frames: 200
runs: 12
skill: stay_with_squad
measure: { kind: kept, of: [templar] }

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 6, at: [26, 16] }
    templar: { type: high_templar, at: [30, 16] }
  orders:
    - { do: attack_area, to: [50, 16], boldness: 2 }

theirs:
  units:
    hydralisks: { count: 8, at: [38, 16] }
  orders:
    - { do: attack_move }
    - { do: attack, targets: [high_templar], within: 5 }
