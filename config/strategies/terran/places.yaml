# Terran's places, besides those of config/places.yaml.
version: 1
places:
  guard: { in: main, within: { minerals: 7 }, near: { minerals: 3, base: 1 } }
  wall: { in: main, walls: true, near: { ramp: 1, main: 0.3 } }
