version: 1
about: Dragoons hold two bases while carriers are built where the enemy will not look.
against: [terran]
prior: 0.73
opening: |
  8 - Pylon
  10 - Gateway
  11 - Assimilator
  13 - Cybernetics Core (scout with this probe)
  14 - Pylon
  @100% Core - Dragoon, Range
  20 - Pylon
  20 - Nexus
  22 - Dragoon
  27 - Gateway
  32 - Robotics Facility
  38 - Assimilator at natural
  @100% Robotics Facility - Observatory
  @100% Observatory - Observer
  46 - Gateway
  50 - 2 Stargates at hidden
  54 - +1 Air Weapons
  @100% Stargate - Fleet Beacon at hidden
  66 - Nexus at third
  @100% Fleet Beacon - 2 Carriers, Carrier Capacity
  80 - 3 Gateways
  @100% Carrier - 2 Carriers
army: { dragoon: 1, carrier: 1 }
attack: { carrier: 4 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, bunker_rush: hold_the_rush, cannon_rush: hold_the_rush, gas_steal: regain_the_gas }
