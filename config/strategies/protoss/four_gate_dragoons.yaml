version: 1
about: As many ranged dragoons as one base can pay for, with +1 weapons for the first big fight.
against: [protoss]
prior: 0.60
opening:
  - 8 pylon
  - 10 gateway
  - scout
  - 12 gas
  - 13 core
  - 15 pylon
  - 15 zealot
  - 18 dragoon
  - 20 range
  - 21 pylon
  - 22 dragoon
later:
  - 23 gateway
  - 26 gateway
  - 30 gateway
  - 44 weapons
  - 60 nexus
army: { dragoon: 1 }
attack: { dragoon: 6 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, melee_rush: hold_the_rush, cannon_rush: hold_the_rush, gas_steal: regain_the_gas, fast_expansion: match_the_expansion }
