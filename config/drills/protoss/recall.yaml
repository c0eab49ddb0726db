version: 1
about: An arbiter brings an army from home to the probes.
frames: 360
runs: 6
skill: recall
measure: destroyed

ours:
  research: [recall]
  units:
    arbiter: { at: [38, 24], energy: 160 }
    dragoons: { count: 9, at: [14, 16] }
  orders:
    - { do: drop, who: arbiter, to: [48, 16] }
    - { do: defend_area, who: dragoons, to: [14, 16], facing: [14, 16], radius: 6 }
    - { do: attack_area, who: dragoons, to: [50, 16], frame: 160 }

theirs:
  units:
    probes: { count: 12, at: [52, 16] }
  orders:
    - { do: hold }
