version: 1
about: Open play against Protoss. Dragoons with reavers and observers, then fast zealots and storm.
later:
  - 24 core
  - 26 range
  - 34 gateway x3
  - 44 robo
  - 56 support bay
  - 64 observatory
  - 66 forge
  - 72 weapons
  - 76 gateway x2
  - 100 citadel
  - 108 legs
  - 120 archives
  - 126 storm
  - 128 shuttle
  - 130 weapons
  - 140 scarab damage
  - 160 weapons
  - 170 armor x3
  - 190 shields x3
army: { dragoon: 5, zealot: 1, reaver: 1.8 }
keep: { reaver: 3, observer: 2, high templar: 4 }
