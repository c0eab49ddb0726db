version: 1
about: Defenders stand in an arc, so that all can fire at once.
frames: 400
runs: 12
skill: form_up

ours:
  units:
    dragoons: { count: 16, columns: 8, at: [20, 16] }
  orders:
    - { do: defend_area, to: [24, 16], facing: [30, 16], radius: 5 }

theirs:
  units:
    enemies: { type: dragoon, count: 16, columns: 8, at: [46, 16] }
  orders:
    - { do: attack_move, frame: 64, to: [20, 16] }
