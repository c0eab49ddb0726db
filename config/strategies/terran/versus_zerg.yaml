version: 1
race: terran
about: Open play against Zerg. Marines and medics, then tanks and vessels.
later: |
  26 - Academy
  30 - Stim
  36 - Range
  40 - Engineering Bay
  46 - Infantry Weapons
  66 - Factory
  74 - Machine Shop
  80 - Starport
  90 - Science Facility
  92 - Control Tower
army: { marine: 5, medic: 1.2, tank: 1.6 }
keep: { vessel: 4 }
