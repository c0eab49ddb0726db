version: 1
about: A shuttle takes zealots up a cliff to the probes.
frames: 600
skill: drop
terrain: choke

ours:
  units:
    zealots: { count: 4, at: [24, 26] }
    shuttle: { at: [23, 26] }
  orders:
    - { do: drop, to: [40, 26] }

theirs:
  units:
    probes: { count: 8, at: [42, 26] }
    guards: { type: dragoon, count: 5, at: [36, 13] }
  orders:
    - { do: hold }
