version: 1
about: What other openings switch to when the enemy expands early, and so cannot punish us.
opening:
  - 8 pylon
  - 10 gateway
  - 12 gas
  - 13 core
  - 15 pylon
  - 16 nexus
  - 17 dragoon
  - 20 range
later:
  - 26 gateway
  - 30 robo
  - 36 gateway x2
army: { dragoon: 1 }
attack: { dragoon: 8 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, cannon_rush: hold_the_rush, bunker_rush: hold_the_rush }
