version: 1
about: Dragoons draw back from hydralisks under dark swarm.
frames: 240
runs: 6
skill: leave_swarm
measure: kept

ours:
  units:
    dragoons: { count: 8, at: [24, 16] }
  orders:
    - { do: attack_area, to: hydralisks, boldness: 2 }

theirs:
  research: [grooved_spines]
  units:
    hydralisks: { count: 6, at: [38, 16] }
    defiler: { at: [45, 16], energy: 100 }
  orders:
    - { do: hold }
    - { do: cast, who: defiler, tech: dark_swarm, to: hydralisks }
