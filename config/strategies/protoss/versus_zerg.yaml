version: 1
about: Open play against Zerg. Zealots and dragoons with upgrades, then archons and storm.
later:
  - 30 core
  - 32 range
  - 38 gateway x3
  - 44 forge
  - 56 stargate
  - 62 weapons
  - 70 citadel
  - 78 legs
  - 82 archives
  - 88 storm
  - 92 weapons
  - 96 robo
  - 100 observatory
  - 116 forge
  - 120 armor
  - 130 weapons
  - 150 armor
  - 170 armor
  - 190 shields x3
army: { zealot: 2, dragoon: 5, archon: 2 }
keep: { corsair: 2, observer: 2, high templar: 4 }
