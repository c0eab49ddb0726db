version: 1
race: terran
about: The greediest opening, for an opponent that never attacks early.
against: [protoss, terran]
prior: 0.35
opening: |
  9 - Depot
  14 - Command Center
  15 - Barracks (scout)
  16 - Refinery
  19 - Depot
  22 - Factory
later: |
  @100% Factory - Machine Shop
  30 - Factory
  @100% Machine Shop - Siege Mode
army: { tank: 3, vulture: 2 }
attack: { tank: 6 }
switch: { rush: hold_the_rush }
