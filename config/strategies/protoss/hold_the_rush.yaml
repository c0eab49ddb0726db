version: 1
about: What other openings switch to when they are rushed. Zealots first, and then dragoons.
opening:
  - 8 pylon
  - 9 gateway
  - 11 zealot
  - 12 gateway
  - 13 zealot x2
  - 20 gas
  - 20 core
later:
  - 28 range
army: { dragoon: 3, zealot: 1 }
attack: { dragoon: 3 }
