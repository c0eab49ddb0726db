version: 1
about: Probes pass behind zealots that cross their way.
frames: 480
skill: swerve
measure: { kind: arrived, to: [50, 16] }

ours:
  units:
    probes: { count: 4, at: [18, 16] }
  orders:
    - { do: move_safely, to: [50, 16] }

theirs:
  units:
    zealots: { count: 6, at: [32, 16] }
  orders:
    - { do: hold }
