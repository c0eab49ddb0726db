version: 1
about: An observer goes to the lurkers that shoot from beyond its sight.
frames: 300
runs: 6
skill: observe
measure: destroyed

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 5, at: [26, 16] }
    observer: { at: [24, 16] }
    pylons: { count: 2, columns: 1, at: [34, 16] }
  orders:
    - { do: defend_area, to: [26, 16], facing: [40, 16], radius: 16 }

theirs:
  units:
    lurkers: { count: 2, at: [39, 16], state: burrowed }
