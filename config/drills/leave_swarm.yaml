version: 1
about: Dragoons draw back from hydralisks under dark swarm.
frames: 400
skill: leave_swarm

ours:
  research: [singularity_charge]
  units:
    dragoons: { count: 8, at: [24, 16] }
  orders:
    - { do: attack_area, to: [38, 16], boldness: 2 }

theirs:
  units:
    hydralisks: { count: 6, at: [38, 16] }
    defiler: { at: [44, 16], energy: 200 }
  orders:
    - { do: hold }
    - { do: cast, who: defiler, tech: dark_swarm, to: hydralisks }
