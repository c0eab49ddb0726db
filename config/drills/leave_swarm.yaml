version: 1
about: Dragoons draw back from hydralisks under dark swarm.
frames: 300
skill: leave_swarm

ours:
  units:
    dragoons: { count: 8, at: [22, 16] }
  orders:
    - { do: attack_area, to: hydralisks, boldness: 2 }

theirs:
  research: [grooved_spines]
  units:
    hydralisks: { count: 6, at: [38, 16] }
    defiler: { at: [45, 16], energy: 200 }
  orders:
    - { do: hold }
    - { do: cast, who: defiler, tech: dark_swarm, to: hydralisks }
