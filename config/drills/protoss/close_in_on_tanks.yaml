version: 1
about: Dragoons walk inside the minimum range of sieged tanks between shots.
engines: [openbw, arena]
frames: 480
skill: close_in

ours:
  units:
    dragoons: { count: 5, columns: 1, spacing: 2, at: [24, 16] }
  orders:
    - { do: attack_area, to: tanks, boldness: 2 }

theirs:
  research: [tank_siege_mode]
  units:
    tanks: { type: sieged_tank, count: 4, spacing: 1.5, at: [38, 16] }
