version: 1
about: An observer before any dark templar can come, and three gateways of dragoons before a nexus.
against: [protoss]
prior: 0.54
opening: |
  8 - Pylon
  10 - Gateway (scout with this probe)
  12 - Assimilator
  13 - Cybernetics Core
  14 - Zealot
  16 - Pylon
  @100% Core - Dragoon, Range
  21 - Pylon
  26 - Robotics Facility
  29 - 2 Gateways
  @100% Robotics Facility - Observatory
  @100% Observatory - Observer
  52 - Support Bay
  56 - Nexus
army: { dragoon: 1 }
keep: { reaver: 2 }
attack: { dragoon: 10 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, melee_rush: hold_the_rush, cannon_rush: hold_the_rush, gas_steal: regain_the_gas, fast_expansion: match_the_expansion }
