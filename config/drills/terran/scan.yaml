version: 1
about: A scan lets marines shoot dark templar.
frames: 480
skill: scan
fires: attack

ours:
  units:
    marines: { count: 14, at: [22, 16] }
    command_center: { at: [8, 16.5] }
    comsat_station: { at: [11, 17], energy: 150 }
  orders:
    - { do: defend_area, to: [20, 16], facing: [30, 16], radius: 8 }

theirs:
  units:
    dark_templar: { count: 3, at: [38, 16] }
  orders:
    - { do: attack_move }
