version: 1
about: Zerglings go round dragoons rather than queue.
frames: 480
runs: 16
skill: surround

ours:
  research: [metabolic_boost]
  units:
    zerglings: { count: 30, at: [24, 16] }
  orders:
    - { do: attack_area, to: [50, 16], boldness: 2 }

theirs:
  units:
    dragoons: { count: 7, at: [40, 16] }
  orders:
    - { do: attack_move }
