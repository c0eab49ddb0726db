version: 1
about: An arbiter keeps its field over the squad, instead of chasing a target.
frames: 300
skill: cloak
measure: kept

ours:
  units:
    zealots: { count: 6, at: [26, 16] }
    arbiter: { at: [26, 19] }
  orders:
    - { do: attack_area, to: [36, 16], boldness: 2 }

theirs:
  units:
    firebats: { count: 10, at: [36, 14] }
    bait: { type: dropship, at: [27, 26] }
  orders:
    - { do: attack_move, who: firebats }
    - { do: hold, who: bait }
