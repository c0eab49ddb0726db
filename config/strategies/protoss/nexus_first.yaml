version: 1
about: The most economic opening, with a third base as soon as four gateways guard it.
against: [terran]
prior: 0.93
opening: |
  8 - Pylon
  12 - Nexus
  13 - Gateway (scout with this probe)
  15 - Assimilator
  16 - Pylon
  @100% Gateway - Cybernetics Core, Zealot
  20 - Gateway
  @100% Core - 2 Dragoons, Range
later: |
  34 - Robotics Facility
  38 - Gateway
  42 - Observatory
  46 - Gateway
  56 - Nexus
army: { dragoon: 1 }
attack: { dragoon: 8 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, bunker_rush: hold_the_rush, cannon_rush: hold_the_rush, early_pool: hold_the_rush }
