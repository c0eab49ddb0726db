version: 1
about: Corsairs kill the overlords that no spore colony covers.
frames: 400
runs: 6
skill: hunt_flyers

ours:
  units:
    corsairs: { count: 4, at: [22, 16] }
  orders:
    - { do: attack_area, to: [40, 16], boldness: 2 }

theirs:
  units:
    hydralisks: { count: 8, at: [38, 16] }
    covered: { type: overlord, count: 2, at: [37, 16] }
    strays: { type: overlord, count: 3, at: [30, 23] }
  orders:
    - { do: hold }
