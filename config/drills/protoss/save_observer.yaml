version: 1
about: An observer backs away from goliaths that have a vessel.
frames: 300
runs: 12
skill: save_observer
measure: { kind: kept, of: [observer] }

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 5, at: [22, 16] }
    observer: { at: [30, 16] }
  orders:
    - { do: defend_area, to: [24, 16], facing: [34, 16], radius: 6 }

theirs:
  units:
    goliaths: { count: 3, at: [41, 16] }
    science_vessel: { at: [42, 16] }
  orders:
    - { do: move, who: science_vessel, to: [30, 16] }
    - { do: attack_move, who: goliaths }
    - { do: attack, who: goliaths, targets: [observer] }
