version: 1
about: An arbiter keeps its field over the squad, instead of chasing a target.
frames: 240
runs: 12
skill: cloak
measure: kept

ours:
  units:
    zealots: { count: 6, at: [26, 16] }
    arbiter: { at: [25, 21] }
  orders:
    - { do: defend_area, to: [26, 16], facing: [34, 16], radius: 14 }

theirs:
  units:
    firebats: { count: 12, at: [36, 11] }
    bait: { type: dropship, at: [24, 28], jitter: 0 }
  orders:
    - { do: attack_move, who: firebats }
    - { do: hold, who: bait }
