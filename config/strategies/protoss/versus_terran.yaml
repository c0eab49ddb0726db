version: 1
about: Open play against Terran. Dragoons with observers, then fast zealots, then arbiters and storm.
later:
  - 24 core
  - 26 range
  - 34 gateway x2
  - 40 robo
  - 44 observatory
  - 70 citadel
  - 80 legs
  - 86 forge
  - 92 weapons
  - 100 archives
  - 108 stargate
  - 118 tribunal
  - 120 storm
  - 122 shuttle
  - 126 weapons
  - 134 stasis
  - 146 recall
  - 150 forge
  - 154 armor
  - 170 weapons
  - 180 armor x2
  - 190 observer speed
  - 190 shields x3
army: { dragoon: 3, zealot: 1 }
keep: { observer: 3, arbiter: 2, high templar: 2 }
