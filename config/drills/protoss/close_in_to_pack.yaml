version: 1
about: The first dragoons through a gap step up, so that those behind them can fire.
terrain: choke
frames: 600
skill: close_in

ours:
  research: [singularity_charge]
  units:
    ours: { type: dragoon, count: 16, at: [26, 16] }
  orders:
    - { do: attack_area, to: theirs, boldness: 2 }

theirs:
  research: [singularity_charge]
  units:
    theirs: { type: dragoon, count: 8, columns: 1, at: [38.5, 16], jitter: 0.5 }
  orders:
    - { do: hold }
