version: 1
about: Dragoons hold the ramp until reavers make an expansion safe.
against: [protoss]
prior: 0.7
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
  - 25 gateway
  - 29 robo
  - 36 support bay
  - 38 reaver
  - 46 gateway
  - 50 reaver
  - 62 nexus
army: { dragoon: 1 }
keep: { reaver: 2 }
attack: { reaver: 2 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, melee_rush: hold_the_rush, gas_steal: hold_the_rush, fast_expansion: match_the_expansion }
