version: 1
about: Open play against Protoss. Dragoons, and reavers from two robotics facilities, and then fast zealots.
later:
  - 24 core
  - 26 range
  - 30 gateway x2
  - 32 robo
  - 38 support bay
  - 44 reaver
  - 46 nexus
  - 50 gateway
  - 54 observatory
  - 66 @100% nexus - robo
  - 76 gateway
  - 80 forge
  - 86 weapons
  - 92 gateway
  - 100 scarab damage
  - 110 citadel
  - 118 legs
  - 128 shuttle
  - 136 archives
  - 140 weapons
  - 160 weapons
  - 170 armor x3
  - 180 storm
  - 190 shields x3
army: { dragoon: 5, zealot: 1, reaver: 3 }
keep: { reaver: 3, observer: 2, high templar: 2 }
