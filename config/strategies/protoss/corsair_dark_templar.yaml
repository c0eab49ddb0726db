version: 1
about: Behind a wall, corsairs clear the overlords, and dark templar walk into what they guarded.
against: [zerg]
prior: 0.70
opening: |
  8 - Pylon at wall (scout with this probe)
  10 - Forge at wall
  13 - 2 Cannons at wall
  15 - Pylon
  17 - Nexus
  17 - Gateway at wall
  19 - Assimilator
  @100% Gateway - Cybernetics Core, Zealot
  26 - Assimilator at natural
  @100% Core - Stargate, Citadel
  @100% Stargate - Corsair
  @100% Corsair - hunt with corsairs
  @100% Citadel - Templar Archives
  40 - 2 Gateways
  42 - 2 Corsairs
  @100% Archives - 3 Dark Templar
  @100% Dark Templar - harass with dark templar
  50 - 2 Gateways
  54 - 2 Cannons at minerals
  58 - +1 Weapons
  62 - Leg Speed
army: { zealot: 3, dragoon: 2 }
keep: { corsair: 5, dark templar: 2 }
attack: { zealot: 8 }
switch: { worker_rush: hold_the_rush }
