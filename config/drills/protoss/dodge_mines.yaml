version: 1
about: Zealots keep off detected mines while dragoons shoot them.
frames: 400
runs: 6
skill: dodge_mines
measure: kept

ours:
  research: [singularity_charge]
  units:
    zealots: { count: 5, at: [25, 16] }
    dragoons: { count: 3, at: [22, 16] }
    observer: { at: [27, 16] }
  orders:
    - { do: attack_area, to: [48, 16] }

theirs:
  units:
    spider_mines: { count: 6, at: [35, 16], spacing: 1.7 }
