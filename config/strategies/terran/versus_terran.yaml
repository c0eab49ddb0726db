version: 1
race: terran
about: Open play against Terran. Tanks, goliaths and vultures, and at last battlecruisers.
later: |
  24 - Factory
  28 - Machine Shop
  32 - Siege Mode
  50 - Armory
  60 - Vehicle Weapons
  70 - Goliath Range
  110 - Starport
  130 - Science Facility
  132 - Control Tower
  160 - Physics Lab
army: { tank: 3, goliath: 1.6, vulture: 1 }
keep: { vessel: 1, battlecruiser: 4 }
