version: 1
about: Dragoons that run from too many zealots still take the shots that cost them nothing.
frames: 360
skill: fire_while_fleeing

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 3, columns: 1, at: [46, 16] }
  orders:
    - { do: attack_area, to: zealots }

theirs:
  units:
    zealots: { count: 10, at: [56, 16] }
  orders:
    - { do: attack_move }
