version: 1
race: terran
about: What other openings switch to when they are rushed. Marines and a bunker first.
opening: |
  8 - Barracks
  9 - Depot
  16 - Barracks
later: |
  22 - Refinery
  24 - Academy
  @100% Academy - Stim
army: { marine: 5, medic: 1 }
attack: { marine: 12, medic: 2 }
