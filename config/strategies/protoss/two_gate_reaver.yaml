version: 1
about: Dragoons hold the ramp until reavers make an expansion safe.
against: [protoss]
prior: 0.7
opening: |
  8 - Pylon
  10 - Gateway
  11 - Assimilator
  12 - Pylon (scout with this probe)
  13 - Cybernetics Core
  17 - Gateway
  @100% Core - Dragoon, Range
  20 - Pylon
  @100% Gateway - 2 Dragoons
later: |
  29 - Robotics Facility
  36 - Support Bay
  38 - Reaver
  44 - Observatory
  46 - Gateway
  48 - Observer
  50 - Reaver
  62 - Nexus
army: { dragoon: 1 }
keep: { reaver: 2 }
attack: { reaver: 2 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, melee_rush: hold_the_rush, cannon_rush: hold_the_rush, gas_steal: hold_the_rush, fast_expansion: match_the_expansion }
