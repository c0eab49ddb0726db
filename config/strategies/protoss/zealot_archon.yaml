version: 1
about: Behind a wall, fast zealots with +1 weapons, and archons for the mutalisks.
against: [zerg]
prior: 0.50
opening: |
  8 - Pylon at wall (scout with this probe)
  10 - Forge at wall
  13 - 2 Cannons at wall
  15 - Pylon
  17 - Nexus
  17 - Gateway at wall
  19 - Assimilator
  @100% Gateway - Cybernetics Core, Zealot
  27 - Assimilator at natural
  @100% Core - Citadel, +1 Weapons
  36 - 2 Gateways
  @100% Citadel - Leg Speed, Templar Archives
  46 - 3 Gateways
  52 - 2 Cannons at minerals
  @100% Archives - 2 Archons
  @100% Archon - attack
army: { zealot: 3, archon: 2, dragoon: 1 }
switch: { worker_rush: hold_the_rush }
