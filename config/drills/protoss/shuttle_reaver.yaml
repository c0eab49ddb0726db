version: 1
about: A shuttle lifts a reaver away from zealots between its shots.
frames: 600
runs: 6
skill: shuttle_reaver

ours:
  minerals: 300
  units:
    reaver: { at: [30, 16], ammo: 5 }
    shuttle: { at: [29, 16] }
  orders:
    - { do: attack_area, to: [38, 16], boldness: 2 }

theirs:
  units:
    zealots: { count: 6, at: [44, 16] }
  orders:
    - { do: attack_move }
