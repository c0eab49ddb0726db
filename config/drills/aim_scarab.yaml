version: 1
about: A reaver fires at the clump and not at the nearest.
frames: 360
skill: aim_scarab

ours:
  minerals: 200
  units:
    reaver: { at: [26, 16], ammo: 5 }
    zealots: { count: 2, at: [28, 16] }
  orders:
    - { do: defend_area, to: [26, 16], facing: [36, 16], radius: 6 }

theirs:
  units:
    hydralisks: { count: 12, at: [42, 16] }
  orders:
    - { do: attack_move }
