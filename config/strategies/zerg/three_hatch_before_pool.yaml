version: 1
race: zerg
about: The greediest opening, for an opponent that never attacks early.
against: [protoss]
prior: 0.35
opening: |
  8 - Overlord
  12 - Hatchery
  14 - Hatchery at third (scout)
  14 - Pool
  18 - Extractor
later: |
  24 - Den
  30 - Hydra Speed
  32 - Hatchery at main
army: { hydralisk: 4, zergling: 1 }
attack: { hydralisk: 12 }
switch: { rush: hold_the_rush }
