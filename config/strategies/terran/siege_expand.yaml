version: 1
race: terran
about: A wall and a sieged tank cover an early second base.
against: [protoss, terran]
prior: 0.53
opening: |
  9 - Depot at wall
  11 - Barracks at wall
  12 - Refinery (scout)
  15 - Depot at wall
  16 - Factory
  @100% Factory - Machine Shop
  @100% Machine Shop - Tank, Siege Mode
  26 - Command Center
later: |
  30 - Factory
  34 - Engineering Bay
  40 - Mines
army: { tank: 3, vulture: 1.5 }
attack: { tank: 7 }
switch: { rush: hold_the_rush }
