version: 1
about: Zealots go round a wall of units in stasis.
frames: 480
skill: skirt_disabled
measure: { kind: arrival_speed, of: [zealots], to: [44, 16] }

ours:
  units:
    zealots: { count: 4, at: [18, 16] }
    frozen: { type: dragoon, count: 9, columns: 1, spacing: 1.05, at: [30, 16], jitter: 0 }
  orders:
    - { do: attack_area, who: zealots, to: [44, 16], frame: 60, hurry: true }

theirs:
  research: [stasis_field]
  units:
    arbiters: { count: 1, at: [36, 16], energy: 200 }
  orders:
    - { do: cast, tech: stasis_field }
