version: 1
about: Early zealots that hold any rush and punish a greedy hatchery, and then dragoons.
against: [zerg, random]
prior: 0.89
opening:
  - 8 pylon
  - 10 gateway
  - scout
  - 12 gateway
  - 13 zealot
  - 13 pylon
  - 17 zealot x2
  - 21 gas
  - 22 zealot x2
  - 26 core
army: { zealot: 1, dragoon: 2 }
attack: { zealot: 5 }
