version: 1
about: Defenders stand in an arc about the choke.
frames: 640
skill: form_up
terrain: choke

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 10, at: [22, 16] }
  orders:
    - { do: defend_area, to: [24, 16], facing: [30, 16], radius: 7 }

theirs:
  research: [singularity_charge]
  units:
    enemies: { type: dragoon, count: 12, at: [44, 16] }
  orders:
    - { do: attack_move, frame: 60 }
