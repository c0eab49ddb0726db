version: 1
race: zerg
about: Open play against Terran. Mutalisks and hydralisks, and then the hive.
later: |
  16 - Extractor
  20 - Zergling Speed
  26 - Lair
  34 - Spire
  46 - Den
  52 - Hydra Speed
  58 - Hydra Range
  62 - Evolution Chamber
  66 - Carapace
  76 - Overlord Speed
  100 - Queens Nest
  110 - Hive
  120 - Adrenal Glands
  124 - Defiler Mound
  140 - Ultralisk Cavern
army: { mutalisk: 2.5, hydralisk: 3, zergling: 2 }
keep: { defiler: 3, ultralisk: 6 }
