version: 1
about: A reaver flown into the mineral line keeps the enemy at home while we expand.
against: [terran, protoss]
prior: 0.43
opening: |
  8 - Pylon
  10 - Gateway (scout with this probe)
  11 - Assimilator
  13 - Cybernetics Core
  14 - Pylon
  @100% Core - Dragoon, Range
  21 - Pylon
  25 - Robotics Facility
  29 - Gateway
  @100% Robotics Facility - Shuttle, Support Bay
  @100% Support Bay - Reaver
  @100% Reaver - drop with 1 reaver
  44 - Nexus
  48 - Observatory
army: { dragoon: 1 }
keep: { shuttle: 1, reaver: 1, observer: 1 }
attack: { dragoon: 8 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, bunker_rush: hold_the_rush, cannon_rush: hold_the_rush, gas_steal: regain_the_gas }
