version: 1
about: Dark templar flown past the wall and its detection, with an expansion behind them.
against: [terran, protoss]
prior: 0.58
opening: |
  8 - Pylon
  10 - Gateway (scout with this probe)
  11 - Assimilator
  13 - Cybernetics Core
  14 - Pylon
  @100% Core - Dragoon, Citadel at hidden
  21 - Pylon
  23 - Robotics Facility at hidden
  @100% Citadel - Templar Archives at hidden
  27 - Gateway
  @100% Robotics Facility - Shuttle
  @100% Archives - 2 Dark Templar
  @100% Dark Templar - drop with 2 dark templar
  38 - Nexus
  40 - Range
army: { dragoon: 3, zealot: 1 }
attack: { dragoon: 8 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, bunker_rush: hold_the_rush, cannon_rush: hold_the_rush, gas_steal: regain_the_gas }
