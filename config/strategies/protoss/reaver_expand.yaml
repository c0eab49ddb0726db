version: 1
about: Ranged dragoons hold the ramp for an early reaver, and a nexus goes up with the second.
against: [protoss]
prior: 0.83
opening: |
  8 - Pylon
  10 - Gateway (scout with this probe)
  12 - Assimilator
  13 - Cybernetics Core
  14 - Zealot
  15 - Pylon
  @100% Core - Dragoon, Range
  21 - Pylon
  @100% Dragoon - Dragoon
  23 - Robotics Facility
  24 - Gateway
  @100% Robotics Facility - Support Bay
  @100% Support Bay - Reaver
  @100% Reaver - Reaver
  46 - Nexus
later: |
  52 - Gateway
  60 - Observatory
army: { dragoon: 5, reaver: 3 }
attack: { reaver: 2 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, melee_rush: hold_the_rush, cannon_rush: hold_the_rush, gas_steal: regain_the_gas, fast_expansion: match_the_expansion, cloak: outgrow_the_templar }
