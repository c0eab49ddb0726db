version: 1
about: Zealots await zerglings in front of the dragoons, instead of running out to them.
frames: 480
skill: screen

ours:
  research: [singularity_charge]
  units:
    zealots: { count: 3, at: [24, 16] }
    dragoons: { count: 4, at: [22, 16] }
    observer: { at: [27, 16] }
  orders:
    - { do: defend_area, to: [24, 16], facing: [32, 16], radius: 14 }

theirs:
  units:
    zerglings: { count: 18, at: [44, 16] }
  orders:
    - { do: attack_move }
