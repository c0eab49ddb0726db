version: 1
about: Ranged dragoons from one gateway keep vultures and marines off an early second base.
against: [terran]
prior: 0.73
opening: |
  8 - Pylon
  9 - Gateway
  11 - Assimilator
  12 - Cybernetics Core
  13 - cut probes
  13 - Pylon (scout with this probe)
  resume probes
  @100% Core - Dragoon, Range
  @100% Dragoon - Dragoon
  21 - Pylon
  @100% Dragoon - Dragoon
  25 - Nexus
later: |
  28 - Gateway
  31 - Robotics Facility
  36 - Observer
  40 - Gateway
army: { dragoon: 1 }
attack: { dragoon: 4 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, bunker_rush: hold_the_rush, cannon_rush: hold_the_rush, gas_steal: regain_the_gas }
