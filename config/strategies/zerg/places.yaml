# Zerg's places, besides those of config/places.yaml.
version: 1
places:
  guard: { within: { base: 7 }, near: { minerals: 1, base: 0.6 } }
  sunken: { within: { base: 8 }, near: { front: 1, base: 0.8 } }
