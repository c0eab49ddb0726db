version: 1
about: Dragoons wait for their observer before they cross a minefield, having seen a vulture.
frames: 360
runs: 12
skill: await_support
measure: kept

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 6, at: [22, 20] }
    observer: { at: [10, 20] }
    pylon: { at: [59, 4] }
  orders:
    - { do: attack_area, to: [44, 20] }

theirs:
  units:
    spider_mines: { count: 6, at: [36, 20], spacing: 1.7 }
    vulture: { at: [52, 4], jitter: 0 }
  orders:
    - { do: hold, who: vulture }
