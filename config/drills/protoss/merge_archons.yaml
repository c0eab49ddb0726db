version: 1
about: Templar with no storm to cast become an archon before the zerglings come.
engines: [openbw, arena]
frames: 680
runs: 6
skill: merge_archons
measure: destroyed

ours:
  units:
    zealots: { count: 2, at: [22, 16] }
    templar: { type: high_templar, count: 4, at: [20, 16], energy: 10 }
  orders:
    - { do: defend_area, to: [22, 16], facing: [30, 16], radius: 8 }

theirs:
  units:
    zerglings: { count: 14, at: [50, 16] }
  orders:
    - { do: attack_move, frame: 300 }
