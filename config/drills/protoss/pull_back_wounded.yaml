version: 1
about: In an even dragoon fight, the one being shot down steps out and lives.
engines: [openbw, arena]
frames: 600
runs: 20
skill: pull_back_wounded

ours:
  research: [singularity_charge]
  units:
    ours: { type: dragoon, count: 6, columns: 1, at: [26, 16] }
  orders:
    - { do: attack_area, to: theirs, boldness: 2 }

theirs:
  research: [singularity_charge]
  units:
    theirs: { type: dragoon, count: 6, columns: 1, at: [36, 16] }
  orders:
    - { do: attack_move }
