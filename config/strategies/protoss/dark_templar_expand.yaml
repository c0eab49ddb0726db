version: 1
about: Dark templar win outright against no detection, and cover an expansion against the rest.
against: [protoss, terran]
prior: 0.61
opening:
  - 8 pylon
  - 10 gateway
  - scout
  - 11 gas
  - 13 core
  - 15 pylon
  - 15 zealot
  - 17 citadel @ hidden
  - 18 dragoon
  - 21 archives @ hidden
  - 22 gateway
  - 23 zealot
  - 24 dark templar x2
later:
  - 32 range
  - 34 nexus
  - 36 dark templar
  - 40 gateway x2
army: { dragoon: 3, zealot: 1 }
attack: { dark templar: 1 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, melee_rush: hold_the_rush, cannon_rush: hold_the_rush, gas_steal: regain_the_gas, fast_expansion: match_the_expansion }
