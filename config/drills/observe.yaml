version: 1
about: An observer goes to the dark templar that attack a flank.
frames: 400
skill: observe

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 5, at: [30, 16] }
    observer: { at: [18, 16] }
  orders:
    - { do: defend_area, to: [30, 16], facing: [40, 16], radius: 10 }

theirs:
  units:
    dark_templar: { count: 3, at: [46, 16] }
  orders:
    - { do: attack_move }
