version: 1
race: terran
about: A second base behind one barracks and a bunker.
against: [zerg, protoss]
prior: 0.5
opening: |
  9 - Depot
  11 - Barracks (scout)
  15 - Depot
  18 - Command Center
  21 - Bunker at front
  22 - Refinery
  24 - Barracks
  27 - Academy
later: |
  32 - Engineering Bay
  @100% Academy - Stim
  36 - 2 Barracks
  @100% Stim - Range
army: { marine: 5, medic: 1.2 }
attack: { marine: 20, medic: 4 }
switch: { rush: hold_the_rush }
