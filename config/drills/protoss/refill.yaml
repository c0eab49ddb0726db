version: 1
about: A reaver makes scarabs as it fires them.
engines: [openbw, arena]
frames: 480
runs: 6
skill: refill

ours:
  minerals: 300
  units:
    reavers: { count: 2, at: [26, 16] }
    zealots: { count: 2, at: [28, 16] }
  orders:
    - { do: defend_area, to: [26, 16], facing: [36, 16], radius: 8 }

theirs:
  units:
    hydralisks: { count: 8, at: [50, 16] }
  orders:
    - { do: attack_move, frame: 120 }
