version: 1
about: Zealots await zerglings just in front of a reaver, instead of running out to them.
frames: 400
skill: screen

ours:
  minerals: 100
  units:
    zealots: { count: 3, at: [25, 16] }
    reaver: { at: [23, 16], ammo: 5 }
    observer: { at: [34, 16] }
  orders:
    - { do: defend_area, to: [25, 16], facing: [40, 16], radius: 16 }

theirs:
  units:
    zerglings: { count: 16, at: [40, 16] }
  orders:
    - { do: attack_move, frame: 72 }
