version: 1
about: A strung-out squad closes up before it meets the enemy.
frames: 640
runs: 6
skill: regroup

ours:
  units:
    leaders: { type: dragoon, count: 4, at: [27, 16] }
    rest: { type: dragoon, count: 5, at: [12, 16] }
  orders:
    - { do: attack_area, to: [50, 16], boldness: 2 }

theirs:
  units:
    enemies: { type: dragoon, count: 8, at: [44, 16] }
