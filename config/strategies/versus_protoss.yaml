version: 1
about: Open play against Protoss. Dragoons with observers, then fast zealots and storm.
later:
  - 24 core
  - 26 range
  - 34 gateway x3
  - 56 robo
  - 64 observatory
  - 84 forge
  - 90 weapons
  - 100 citadel
  - 108 legs
  - 120 archives
  - 126 storm
  - 130 weapons
  - 160 weapons
  - 170 armor x3
  - 190 shields x3
army: { dragoon: 5, zealot: 1 }
keep: { observer: 2, high templar: 4 }
