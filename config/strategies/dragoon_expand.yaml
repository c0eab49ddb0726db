version: 1
about: Ranged dragoons from one gateway keep vultures and marines off an early second base.
against: [terran]
prior: 0.6
opening:
  - 8 pylon
  - 10 gateway
  - 12 gas
  - 13 core
  - scout
  - 15 pylon
  - 17 dragoon
  - 18 range
  - 21 dragoon
  - 25 nexus
  - 25 dragoon
later:
  - 28 gateway
  - 31 robo
  - 36 observer
  - 40 gateway
army: { dragoon: 1 }
attack: { dragoon: 4 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, bunker_rush: hold_the_rush, gas_steal: hold_the_rush }
