version: 1
about: A scouting probe keeps away from the zealots that guard its goal.
engines: [openbw, arena]
frames: 480
skill: evade
measure: kept

ours:
  units:
    probe: { at: [30, 16] }
  orders:
    - { do: scout, to: [46, 16] }

theirs:
  units:
    zealots: { count: 2, at: [44, 16] }
  orders:
    - { do: attack_move }
