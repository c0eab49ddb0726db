version: 1
about: Dragoons hold the ramp until reavers make an expansion safe.
against: [protoss]
prior: 0.50
opening: |
  8 - Pylon
  10 - Gateway (scout with this probe)
  12 - Assimilator
  13 - Cybernetics Core
  14 - Zealot
  16 - Pylon
  @100% Core - Dragoon, Range
  21 - Pylon
  @100% Dragoon - Dragoon
  23 - Gateway
later: |
  26 - Robotics Facility
  34 - Support Bay
  38 - Reaver
  42 - Observatory
  44 - Gateway
  48 - Observer
  50 - Nexus
  54 - Reaver
army: { dragoon: 1 }
keep: { reaver: 2 }
attack: { reaver: 2 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, melee_rush: hold_the_rush, cannon_rush: hold_the_rush, gas_steal: regain_the_gas, fast_expansion: match_the_expansion }
