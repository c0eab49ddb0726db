version: 1
race: zerg
about: Open play against Protoss. Hydralisks, then lurkers, and at last ultralisks and defilers.
later: |
  16 - Extractor
  20 - Zergling Speed
  22 - Den
  26 - Hydra Speed
  32 - Hydra Range
  50 - Lair
  54 - Evolution Chamber
  58 - Missile Attack
  74 - Lurker Aspect
  80 - Overlord Speed
  120 - Queens Nest
  130 - Hive
  140 - Adrenal Glands
  146 - Defiler Mound
  165 - Ultralisk Cavern
army: { hydralisk: 5, zergling: 1.5, lurker: 1.2 }
keep: { defiler: 2, ultralisk: 4 }
