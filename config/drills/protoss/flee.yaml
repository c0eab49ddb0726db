version: 1
about: Three dragoons meet eight, and fall back to their cannons.
engines: [openbw, arena]
frames: 420
skill: flee

ours:
  units:
    ours: { type: dragoon, count: 3, at: [36, 16] }
    pylon: { at: [8, 16] }
    photon_cannons: { count: 4, columns: 1, at: [12, 16] }
  orders:
    - { do: attack_area, to: theirs }

theirs:
  units:
    theirs: { type: dragoon, count: 8, at: [47, 16] }
  orders:
    - { do: attack_move }
