version: 1
about: Dragoons walk out of storms.
frames: 400
skill: dodge_storm

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 8, at: [26, 16] }
  orders:
    - { do: attack_area, to: [44, 16], boldness: 2 }

theirs:
  research: [psionic_storm]
  units:
    templar: { type: high_templar, count: 2, at: [39, 16], energy: 160 }
    guards: { type: dragoon, count: 4, at: [37, 16] }
  orders:
    - { do: attack_move, who: guards }
    - { do: storm, who: templar }
