version: 1
about: Zealots for safety, then one base of zealots and dragoons with +1 weapons.
against: [zerg]
prior: 0.55
opening:
  - 8 pylon
  - 10 gateway
  - scout
  - 12 gateway
  - 13 zealot
  - 14 pylon
  - 17 zealot x2
  - 21 gas
  - 22 zealot x2
  - 26 core
later:
  - 30 range
  - 34 gateway
  - 40 gateway
  - 44 forge
  - 50 weapons
  - 70 nexus
army: { zealot: 1, dragoon: 1.5 }
attack: { zealot: 5, dragoon: 5 }
boldness: 1.2
