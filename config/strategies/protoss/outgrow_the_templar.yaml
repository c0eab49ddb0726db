version: 1
about: Against a citadel, an observer and then a nexus. No sooner, as the citadel may be a feint.
opening:
  - 8 pylon
  - 10 gateway
  - 12 gas
  - 13 core
  - 17 dragoon
  - 20 range
  - 23 robo
  - 24 gateway
  - "@100% robo - observatory, support bay"
  - "@100% observatory - observer"
  - nexus
  - "@100% observer - reaver"
later:
  - 50 gateway
army: { dragoon: 5, reaver: 3 }
attack: { reaver: 2 }
