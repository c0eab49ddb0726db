version: 1
about: A second base behind a wall and cannons, then fast zealots with +1 weapons.
against: [zerg]
prior: 0.75
opening:
  - 8 pylon @ wall
  - scout
  - 10 forge @ wall
  - 12 pylon @ minerals # for cannons at home, if zerglings come before those at the front
  - 13 cannon x2 @ front
  - 18 nexus
  - 18 gateway @ wall
  - 20 gas
  - 22 cannon @ front
  - 24 zealot
  - 26 core
  - 28 zealot
later:
  - 32 gateway x2
  - 34 weapons
  - 36 range
  - 40 citadel
  - 46 gateway x2
  - 50 legs
army: { zealot: 1, dragoon: 1 }
attack: { zealot: 6 }
switch: { worker_rush: hold_the_rush, early_pool: hold_the_rush }
