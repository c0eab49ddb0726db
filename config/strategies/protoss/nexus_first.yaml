version: 1
about: The most economic opening. It needs an opponent who leaves it alone.
against: [terran]
prior: 0.4
opening:
  - 8 pylon
  - 13 nexus
  - 14 gateway
  - 16 pylon
  - 20 gas
  - 21 zealot
  - 23 core
  - scout
later:
  - 26 gateway
  - 30 range
  - 40 robo
army: { dragoon: 1 }
attack: { dragoon: 8 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, bunker_rush: hold_the_rush, cannon_rush: hold_the_rush, early_pool: hold_the_rush }
