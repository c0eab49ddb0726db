version: 1
about: An army that meets another on the march swings out of its column.
frames: 600
runs: 6
skill: widen_front

ours:
  research: [singularity_charge, leg_enhancements]
  units:
    dragoons: { count: 24, columns: 12, at: [20, 16] }
    zealots: { count: 8, columns: 4, at: [8, 16] }
  orders:
    - { do: attack_area, to: [56, 16], boldness: 2 }

theirs:
  research: [singularity_charge]
  units:
    enemies: { type: dragoon, count: 26, columns: 3, at: [44, 16] }
  orders:
    - { do: attack_move }
