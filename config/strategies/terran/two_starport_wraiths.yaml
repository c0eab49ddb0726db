version: 1
race: terran
about: Cloaked wraiths go for the workers, and tanks hold the door.
against: [terran]
prior: 0.45
opening: |
  9 - Depot
  11 - Barracks
  11 - Refinery (scout)
  15 - Depot
  16 - Factory
  @100% Factory - Vulture, 2 Starports
  @100% Starport - Wraith, Control Tower
  @100% Control Tower - Cloak
later: |
  34 - harass with 3 wraiths
  38 - Machine Shop
  42 - Command Center
  44 - Siege Mode
army: { wraith: 2, tank: 2, vulture: 1 }
attack: { tank: 4 }
switch: { rush: hold_the_rush }
