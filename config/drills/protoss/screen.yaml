version: 1
about: Zealots await zerglings just in front of a reaver, instead of running out to them.
frames: 400
runs: 12
skill: screen

ours:
  minerals: 100
  units:
    zealots: { count: 3, at: [22, 16] }
    reaver: { at: [20, 16], ammo: 5 }
    observer: { at: [34, 16] }
  orders:
    - { do: defend_area, to: [22, 16], facing: [40, 16], radius: 20 }

theirs:
  units:
    zerglings: { count: 16, at: [39, 16] }
  orders:
    - { do: attack_move, frame: 120 }
