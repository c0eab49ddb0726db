version: 1
race: zerg
about: Zerglings and a sunken hold the door until the spire is up.
against: [zerg]
prior: 0.58
opening: |
  9 - Pool
  9 - Extractor
  8 - Overlord
  @100% Pool - 6 Zerglings
  12 - Lair
  13 - Sunken at guard
  @100% Lair - Spire
later: |
  @100% Spire - 4 Mutalisks
  24 - Zergling Speed
  26 - Hatchery
army: { mutalisk: 3, zergling: 1 }
attack: { mutalisk: 4 }
