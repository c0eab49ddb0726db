version: 1
about: Dark templar win outright against no detection, and cover an expansion against the rest.
against: [protoss, terran]
prior: 0.5
opening:
  - 8 pylon
  - 10 gateway
  - scout
  - 11 gas
  - 13 core
  - 14 zealot
  - 16 pylon
  - 18 dragoon
  - 20 citadel @ hidden
  - 21 dragoon
  - 24 gateway
  - 24 archives @ hidden
  - 26 zealot
  - 28 dark templar x2
later:
  - 34 dark templar x2
  - 38 range
  - 38 nexus
army: { dragoon: 3, zealot: 1 }
attack: { dark templar: 1 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, melee_rush: hold_the_rush, gas_steal: hold_the_rush }
