version: 1
race: terran
about: Vultures keep zerglings away, and goliaths with range follow.
against: [zerg, terran]
prior: 0.54
opening: |
  9 - Depot
  11 - Barracks
  12 - Refinery (scout)
  15 - Depot
  16 - Factory
  @100% Factory - Vulture
  24 - Command Center
  26 - Armory
  28 - Factory
later: |
  34 - Machine Shop
  38 - Goliath Range
  44 - 2 Factories
army: { goliath: 3, vulture: 1, tank: 1 }
attack: { goliath: 8 }
switch: { rush: hold_the_rush }
