version: 1
race: terran
about: Tanks and vultures from two factories push out before a second base.
against: [protoss, terran, random]
prior: 0.52
opening: |
  9 - Depot
  11 - Barracks
  12 - Refinery (scout)
  15 - Depot
  16 - Factory
  19 - Factory
  @100% Factory - Machine Shop
  @100% Machine Shop - Tank, Siege Mode
later: |
  34 - Mines
  40 - Vulture Speed
  44 - Command Center
army: { tank: 3, vulture: 2 }
attack: { tank: 3, vulture: 3 }
switch: { rush: hold_the_rush }
