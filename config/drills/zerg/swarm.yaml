version: 1
about: A defiler covers zerglings and lurkers against marines.
frames: 500
skill: swarm

ours:
  research: [metabolic_boost]
  units:
    zerglings: { count: 20, at: [24, 16] }
    lurkers: { count: 2, at: [26, 16] }
    defiler: { at: [24, 19], energy: 200 }
  orders:
    - { do: attack_area, to: [50, 16], boldness: 2 }

theirs:
  units:
    marines: { count: 28, at: [42, 16] }
  orders:
    - { do: hold }
