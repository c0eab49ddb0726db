version: 1
race: zerg
about: What other openings switch to when they are rushed. Zerglings and a sunken first.
opening: |
  8 - Pool
  @100% Pool - 6 Zerglings
later: |
  14 - Extractor
  16 - Zergling Speed
army: { zergling: 1 }
attack: { zergling: 14 }
