version: 1
about: An arbiter freezes the tanks behind the vultures.
engines: [openbw, arena]
frames: 400
runs: 6
skill: stasis

ours:
  research: [singularity_charge, stasis_field]
  units:
    dragoons: { count: 9, at: [20, 16] }
    arbiter: { at: [23, 16], energy: 120 }
  orders:
    - { do: attack_area, to: [44, 16], boldness: 2 }

theirs:
  units:
    tanks: { type: sieged_tank, count: 4, at: [39, 16] }
    goliaths: { count: 4, at: [35, 12] }
    science_vessel: { at: [36, 13] }
