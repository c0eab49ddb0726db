version: 1
race: zerg
about: Open play against Zerg. Mutalisks, with zerglings for the minerals left over.
later: |
  14 - Extractor
  16 - Zergling Speed
  17 - Lair
  20 - Spire
  60 - Flyer Carapace
army: { mutalisk: 3, zergling: 1.5 }
