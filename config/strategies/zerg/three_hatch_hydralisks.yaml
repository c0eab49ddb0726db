version: 1
race: zerg
about: Three hatcheries, and then hydralisks with speed and range.
against: [protoss, terran]
prior: 0.56
opening: |
  9 - Overlord
  12 - Hatchery
  11 - Pool (scout)
  14 - Hatchery at main
  14 - Extractor
  @100% Pool - 4 Zerglings
  19 - Den
later: |
  @100% Den - Hydra Speed
  @100% Hydra Speed - Hydra Range
  34 - Extractor at natural
army: { hydralisk: 5, zergling: 1 }
attack: { hydralisk: 10 }
switch: { rush: hold_the_rush }
