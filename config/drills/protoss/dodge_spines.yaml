version: 1
about: Dragoons sidestep the spines of lurkers.
frames: 480
runs: 12
skill: dodge_spines

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 5, at: [24, 16] }
    observer: { at: [25, 16] }
  orders:
    - { do: attack_area, to: [44, 16], boldness: 2 }

theirs:
  units:
    lurkers: { count: 4, at: [37, 16], state: burrowed }
