version: 1
about: Early zealots that hold any rush and punish a greedy hatchery.
against: [zerg, random]
prior: 0.65
opening:
  - 8 pylon
  - 10 gateway
  - scout
  - 12 gateway
  - 13 zealot
  - 14 pylon
  - 17 zealot x2
  - 22 zealot x2
  - 27 gas
  - 27 zealot x2
  - 31 core
army: { zealot: 2, dragoon: 1 }
attack: { zealot: 5 }
