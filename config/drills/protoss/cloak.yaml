version: 1
about: An arbiter goes to hide the zealots, instead of shooting at what is beside it.
frames: 260
skill: cloak
runs: 10
measure: kept

ours:
  units:
    zealots: { count: 6, at: [26, 14] }
    arbiter: { at: [25, 24] }
  orders:
    - { do: defend_area, to: [26, 14], facing: [34, 14], radius: 6 }

theirs:
  units:
    firebats: { count: 12, at: [40, 12] }
    bait: { type: dropship, count: 2, at: [24, 28], jitter: 0 }
  orders:
    - { do: attack_move, who: firebats, to: [26, 14] }
    - { do: hold, who: bait }
