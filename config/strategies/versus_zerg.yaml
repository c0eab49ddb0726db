version: 1
about: Open play against Zerg. Zealots and dragoons with upgrades, then archons and storm.
later:
  - 30 core
  - 34 range
  - 38 gateway x3
  - 46 forge
  - 52 weapons
  - 64 citadel
  - 72 legs
  - 84 archives
  - 90 weapons
  - 96 robo
  - 100 observatory
  - 104 storm
  - 116 forge
  - 120 armor
  - 130 weapons
  - 150 armor
  - 170 armor
  - 190 shields x3
army: { zealot: 3, dragoon: 4, archon: 2 }
keep: { observer: 2, high templar: 3 }
