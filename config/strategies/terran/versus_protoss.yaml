version: 1
race: terran
about: Open play against Protoss. Tanks and vultures, with mines and vessels.
later: |
  24 - Factory
  28 - Machine Shop
  32 - Siege Mode
  44 - Mines
  50 - Vulture Speed
  56 - Armory
  62 - Vehicle Weapons
  100 - Starport
  110 - Science Facility
  112 - Control Tower
army: { tank: 3, vulture: 2 }
keep: { vessel: 2 }
