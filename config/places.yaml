# The places that a step can name with `@`. A strategy file may add its own under `places:`.
# `in`, `within` and `beyond` must hold (distances in tiles); `near` and `far` are weights.
version: 1
places:
  main: { in: main, near: { main: 1 } }
  ramp: { in: main, within: { ramp: 10 }, near: { ramp: 1, main: 0.3 } }
  natural: { in: natural, near: { natural: 1, front: 0.5 } }
  front: { in: natural, beyond: { front: 4 }, near: { front: 1, natural: 1.1 } }
  wall: { in: natural, walls: true, beyond: { front: 4 }, near: { front: 1, natural: 0.6 } }
  minerals: { within: { minerals: 9 }, near: { minerals: 1, base: 0.3 } }
  hidden: { in: main, near: { main: 0.6 }, far: { ramp: 1 } }
  proxy: { near: { center: 1 } }
  repower: { within: { unpowered: 4.5 }, near: { unpowered: 1 } }
