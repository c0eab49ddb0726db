version: 1
race: zerg
about: A safe start that leads to a second base.
against: [zerg, random, protoss]
prior: 0.52
opening: |
  9 - Overlord
  9 - Pool (scout)
  11 - Hatchery
  @100% Pool - 6 Zerglings
  14 - Extractor
later: |
  16 - Zergling Speed
army: { zergling: 1 }
attack: { zergling: 12 }
switch: { rush: hold_the_rush }
