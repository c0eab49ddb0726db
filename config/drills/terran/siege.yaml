version: 1
about: Tanks dig in as dragoons come within range.
frames: 600
skill: siege

ours:
  research: [tank_siege_mode]
  units:
    tanks: { type: siege_tank, count: 6, at: [20, 16] }
    vultures: { count: 4, at: [23, 16] }
  orders:
    - { do: defend_area, to: [20, 16], facing: [30, 16], radius: 8 }

theirs:
  units:
    dragoons: { count: 14, at: [48, 16] }
  orders:
    - { do: attack_move }
