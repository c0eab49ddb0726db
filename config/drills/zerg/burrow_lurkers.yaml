version: 1
about: Lurkers dig in when marines are in reach.
frames: 500
skill: burrow

ours:
  units:
    lurkers: { count: 4, at: [22, 16] }
  orders:
    - { do: attack_area, to: [50, 16], boldness: 2 }

theirs:
  units:
    marines: { count: 16, at: [42, 16] }
  orders:
    - { do: attack_move }
