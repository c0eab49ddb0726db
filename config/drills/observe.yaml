version: 1
about: An observer goes to the lurkers that shoot from beyond its sight.
frames: 300
skill: observe

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 5, at: [28, 16] }
    observer: { at: [24, 16] }
  orders:
    - { do: defend_area, to: [28, 16], facing: [40, 16], radius: 10 }

theirs:
  units:
    lurkers: { count: 2, at: [42, 16] }
  orders:
    - { do: move, to: [33, 16] }
    - { do: burrow, within: 6 }
