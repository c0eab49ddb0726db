version: 1
about: Early arbiters, with stasis for the tank line and recall to get behind it.
against: [terran]
prior: 0.74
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
  50 - Citadel, Gateway
  56 - Stargate
  @100% Citadel - Templar Archives
  @100% Archives - Arbiter Tribunal
  74 - Nexus at third
  78 - Leg Speed
  @100% Tribunal - Arbiter, Recall
  88 - 3 Gateways
  100 - 2 Gateways
  @100% Recall - Stasis
  @100% Arbiter - drop with 1 arbiter
army: { dragoon: 3, zealot: 1 }
keep: { arbiter: 2, observer: 2 }
attack: { dragoon: 12 }
switch: { worker_rush: hold_the_rush, proxy: hold_the_rush, bunker_rush: hold_the_rush, cannon_rush: hold_the_rush, gas_steal: regain_the_gas }
