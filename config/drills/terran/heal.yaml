version: 1
about: Medics keep to the wounded, and out of the front.
frames: 600
skill: heal

ours:
  units:
    marines: { count: 12, at: [22, 16] }
    medics: { count: 4, at: [19, 16], energy: 150 }
  orders:
    - { do: attack_area, to: [50, 16], boldness: 2 }

theirs:
  units:
    zerglings: { count: 26, at: [42, 16] }
  orders:
    - { do: attack_move }
