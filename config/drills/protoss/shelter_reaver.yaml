version: 1
about: Reavers behind a choke let the dragoons take the first shots, and reload out of reach.
terrain: choke
frames: 900
skill: shelter_reaver

ours:
  minerals: 400
  research: [singularity_charge]
  units:
    dragoons: { count: 8, columns: 3, at: [22, 16] }
    reavers: { count: 2, columns: 1, at: [25, 16], ammo: 5 }
    zealots: { count: 2, columns: 1, at: [19, 16] }
  orders:
    - { do: defend_area, to: [26, 16], facing: [32, 16], radius: 7 }

theirs:
  played_by: unit_boss
  research: [singularity_charge]
  units:
    enemies: { type: dragoon, count: 17, columns: 3, at: [50, 16] }
  orders:
    - { do: attack_area, to: [8, 16], boldness: 2, frame: 150 }
