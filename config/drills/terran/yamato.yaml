version: 1
about: Battlecruisers open with their big gun.
frames: 600
skill: yamato

ours:
  research: [yamato_gun]
  units:
    battlecruisers: { count: 4, at: [22, 16], energy: 160 }
  orders:
    - { do: attack_area, to: [50, 16], boldness: 2 }

theirs:
  units:
    goliaths: { count: 14, at: [44, 16] }
  orders:
    - { do: attack_move }
