version: 1
about: Zealots take another door when units in stasis plug the first.
frames: 520
runs: 6
skill: skirt_disabled
terrain: terrain/doors.yaml
measure: { kind: arrived, of: [zealots], to: [44, 14] }

ours:
  units:
    zealots: { count: 4, at: [20, 17] }
    plug: { type: high_templar, count: 3, columns: 1, spacing: 0.7, at: [32, 17], jitter: 0 }
  orders:
    - { do: attack_area, who: zealots, to: [44, 14], frame: 72, hurry: true }

theirs:
  research: [stasis_field]
  units:
    arbiter: { at: [38, 22], energy: 100 }
  orders:
    - { do: move, to: [60, 28] }
    - { do: cast, tech: stasis_field, to: plug }
