version: 1
about: Zealots plug a ramp against zerglings that are after the probes behind it.
frames: 600
skill: hold_line
terrain: ramp

ours:
  units:
    zealots: { count: 4, at: [28, 16] }
    probes: { count: 8, at: [18, 16] }
  orders:
    - { do: hold_line, to: [26, 16], facing: [32, 16], radius: 7, ends: [[30.6, 14], [30.6, 18]], who: zealots }

theirs:
  units:
    zerglings: { count: 16, at: [46, 16] }
  orders:
    - { do: attack_move, to: [18, 16] }
