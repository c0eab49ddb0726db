version: 1
about: Twelve dragoons against twelve that attack-move.
frames: 1200
runs: 20
without: attack_move
measure: { kind: win, at_least: 0.9 }

ours:
  research: [singularity_charge]
  units:
    ours: { type: dragoon, count: 12, columns: 3, at: [24, 16] }
  orders:
    - { do: attack_area, to: theirs, boldness: 2 }

theirs:
  research: [singularity_charge]
  units:
    theirs: { type: dragoon, count: 12, columns: 3, at: [40, 16] }
  orders:
    - { do: attack_move }
