version: 1
race: terran
about: Marines from two barracks, and an attack once stim and medics are there.
against: [zerg, random]
prior: 0.6
opening: |
  9 - Barracks
  9 - Depot (scout)
  15 - Barracks
  16 - Depot
  19 - Refinery
  21 - Academy
  @100% Academy - Stim, 2 Medics
later: |
  32 - Barracks
  @100% Stim - Range
  44 - Command Center
army: { marine: 5, medic: 1.3 }
attack: { marine: 12, medic: 2 }
switch: { rush: hold_the_rush }
