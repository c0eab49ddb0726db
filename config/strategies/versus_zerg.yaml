version: 1
about: Open play against Zerg. Zealots and dragoons with upgrades, then archons and storm.
later:
  - 30 core
  - 34 range
  - 38 gateway x3
  - 44 stargate
  - 48 forge
  - 56 weapons
  - 70 citadel
  - 78 legs
  - 88 archives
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
keep: { corsair: 3, observer: 2, high templar: 3 }
