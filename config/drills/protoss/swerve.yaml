version: 1
about: Probes go round zealots that cross their way, by where those will be.
engines: [openbw, arena]
frames: 400
skill: swerve
runs: 6
measure: { kind: arrived, of: [probes], to: [50, 16] }

ours:
  units:
    probes: { count: 4, at: [18, 16] }
    observer: { at: [30, 12] }
  orders:
    - { do: move_safely, who: probes, to: [50, 16] }

theirs:
  units:
    zealots: { count: 8, at: [31, 9] }
  orders:
    - { do: move, to: [31, 18] }
