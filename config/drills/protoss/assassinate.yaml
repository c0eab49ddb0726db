version: 1
about: A dark templar passes soldiers that cannot see it, to kill workers.
frames: 480
runs: 6
skill: assassinate
measure: { kind: destroyed, of: [probes] }

ours:
  units:
    dark_templar: { at: [36, 16] }
  orders:
    - { do: attack_area, to: [55, 16], hurry: true }

theirs:
  units:
    dragoons: { count: 3, at: [44, 16] }
    probes: { count: 10, at: [54, 16] }
    nexus: { at: [56, 16.5] }
  orders:
    - { do: hold, who: dragoons }
    - { do: gather, who: probes }
