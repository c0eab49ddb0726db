version: 1
about: Zealots step off the site of a pylon.
frames: 200
runs: 6
skill: make_way
in_charge: economy
measure: survivors

ours:
  minerals: 400
  units:
    nexus: { at: [8, 16.5] }
    probes: { count: 9, at: [5, 16] }
    zealots: { count: 9, at: [10, 23], jitter: 0 }
  orders:
    - { do: take_formation, who: zealots, to: [10, 23], facing: [10, 23], radius: 4 }
