version: 1
about: Guards behind a choke are shot at from an arc beyond it, and wait for it to come through.
terrain: choke
frames: 1100
runs: 6
skill: give_ground

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 16, columns: 4, at: [25, 16] }
  orders:
    - { do: defend_area, to: [28, 16], facing: [32, 16], radius: 7 }

theirs:
  research: [singularity_charge]
  units:
    arc: { type: dragoon, count: 16, columns: 2, at: [36, 16] }
  orders:
    - { do: hold }
    - { do: attack_move, frame: 500 }
