version: 1
about: A shuttle takes zealots over a guarded choke to the probes.
engines: [openbw, arena]
frames: 560
runs: 6
skill: drop
terrain: choke

ours:
  units:
    zealots: { count: 4, at: [22, 16] }
    shuttle: { at: [20, 16] }
  orders:
    - { do: drop, to: [52, 16] }

theirs:
  units:
    probes: { count: 8, at: [53, 16] }
    guards: { type: zealot, count: 6, at: [34, 16] }
  orders:
    - { do: hold }
