version: 1
about: A drop turns back when it sees the defence, instead of flying on.
engines: [openbw, arena]
frames: 280
runs: 6
skill: [drop, stay_with_squad, flee]
measure: kept
fires: drop

ours:
  units:
    shuttle: { at: [24, 16] }
    zealots: { count: 4, at: [24, 16], inside: shuttle }
    observer: { at: [45, 16] }
  orders:
    - { do: drop, who: [shuttle, zealots], to: [46, 16] }

theirs:
  units:
    dragoons: { count: 8, at: [46, 16] }
  orders:
    - { do: hold }
