version: 1
about: Dragoons wait for their observer before they cross a minefield.
frames: 360
skill: await_support
measure: kept

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 6, at: [24, 16] }
    observer: { at: [12, 16] }
  orders:
    - { do: attack_area, to: [50, 16] }

theirs:
  units:
    spider_mines: { count: 6, at: [38, 16], spacing: 1.7 }
    vulture: { at: [8, 22] }
  orders:
    - { do: hold, who: vulture }
