version: 1
about: Zealots plug a ramp against zerglings that would run by to the probes.
frames: 520
runs: 6
skill: hold_line
terrain: ramp

ours:
  units:
    zealots: { count: 4, at: [28, 16] }
    probes: { count: 6, at: [14, 16] }
  orders:
    - { do: hold_line, to: [26, 16], facing: [32, 16], radius: 7, ends: [[30.6, 14], [30.6, 18]], who: zealots }

theirs:
  research: [metabolic_boost]
  units:
    zerglings: { count: 10, at: [46, 16] }
  orders:
    - { do: move, to: [14, 16] }
    - { do: attack, targets: [probe] }
    - { do: attack_move, frame: 240 }
