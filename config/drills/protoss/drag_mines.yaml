version: 1
about: Zealots lead mines into the tanks that they guard.
frames: 300
runs: 6
skill: drag_mines

ours:
  research: [leg_enhancements]
  units:
    zealots: { count: 6, at: [20, 16] }
    observer: { at: [29, 16] }
  orders:
    - { do: attack_area, to: tanks, boldness: 2 }

theirs:
  units:
    tanks: { type: sieged_tank, count: 4, at: [38, 16], jitter: 0 }
    spider_mines: { count: 2, columns: 1, at: [37, 19.5], jitter: 0 }
