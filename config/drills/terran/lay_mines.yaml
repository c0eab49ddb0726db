version: 1
about: Vultures mine the way of dragoons.
frames: 700
skill: lay_mines

ours:
  research: [spider_mines, ion_thrusters]
  units:
    vultures: { count: 8, at: [22, 16] }
  orders:
    - { do: defend_area, to: [20, 16], facing: [30, 16], radius: 8 }

theirs:
  units:
    dragoons: { count: 6, at: [48, 16] }
  orders:
    - { do: attack_move, frame: 120 }
