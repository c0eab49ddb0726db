version: 1
race: zerg
about: Six early zerglings, with speed soon after.
against: [zerg, random, protoss, terran]
prior: 0.5
opening: |
  9 - Pool
  9 - Extractor
  8 - Overlord
  @100% Pool - 6 Zerglings, Zergling Speed
  12 - Hatchery
later: |
  12 - 6 Zerglings
army: { zergling: 1 }
attack: { zergling: 6 }
