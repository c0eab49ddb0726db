version: 1
about: High templar storm a clump of hydralisks.
engines: [openbw, arena]
frames: 400
runs: 6
skill: storm

ours:
  research: [singularity_charge, psionic_storm]
  units:
    dragoons: { count: 5, at: [26, 16] }
    templar: { type: high_templar, count: 2, at: [24, 16], energy: 150 }
  orders:
    - { do: attack_area, to: [44, 16], boldness: 2 }

theirs:
  units:
    hydralisks: { count: 16, at: [40, 16] }
  orders:
    - { do: attack_move }
