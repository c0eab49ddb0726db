version: 1
race: zerg
about: A second base, and then mutalisks for the workers.
against: [terran, protoss]
prior: 0.55
opening: |
  9 - Overlord
  12 - Hatchery
  11 - Pool (scout)
  11 - Extractor
  @100% Pool - Lair, 4 Zerglings
  @100% Lair - Spire
  22 - Extractor at natural
later: |
  @100% Spire - 6 Mutalisks
  30 - Zergling Speed
  34 - Hatchery at third
  @100% Mutalisk - harass with mutalisks
army: { mutalisk: 3, zergling: 1 }
attack: { mutalisk: 9 }
switch: { rush: hold_the_rush }
