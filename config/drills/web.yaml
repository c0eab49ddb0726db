version: 1
about: A corsair webs sieged tanks as the dragoons come into range.
frames: 400
skill: web

ours:
  research: [singularity_charge, disruption_web]
  units:
    dragoons: { count: 7, at: [20, 16] }
    corsair: { at: [24, 16], energy: 150 }
  orders:
    - { do: attack_area, to: [40, 16], boldness: 2 }

theirs:
  units:
    tanks: { type: sieged_tank, count: 4, at: [38, 16] }
