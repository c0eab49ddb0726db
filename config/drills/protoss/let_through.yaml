version: 1
about: A line of zealots opens for probes that have to leave.
engines: [openbw, arena]
frames: 400
runs: 6
skill: let_through
terrain: ramp
measure: { kind: arrived, of: [probes], to: [44, 16] }

ours:
  units:
    zealots: { count: 4, at: [28, 16] }
    probes: { count: 3, at: [16, 16] }
  orders:
    - { do: hold_line, to: [26, 16], facing: [32, 16], radius: 7, ends: [[30.6, 14], [30.6, 18]], who: zealots }
    - { do: move_safely, who: probes, to: [44, 16], frame: 48 }
