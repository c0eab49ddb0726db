version: 1
race: terran
about: A dropship takes marines behind the front while the second base goes up.
against: [zerg]
prior: 0.4
opening: |
  9 - Depot
  11 - Barracks (scout)
  12 - Refinery
  15 - Depot
  17 - Factory
  @100% Factory - Starport
  @100% Starport - Control Tower
  @100% Control Tower - Dropship
later: |
  30 - Academy, Barracks
  @100% Dropship - drop with 8 marines
  36 - Command Center
  38 - Stim
army: { marine: 5, medic: 1 }
attack: { marine: 16 }
switch: { rush: hold_the_rush }
