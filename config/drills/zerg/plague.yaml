version: 1
about: A defiler plagues goliaths before the hydralisks go in.
frames: 600
skill: plague

ours:
  research: [plague, grooved_spines]
  units:
    hydralisks: { count: 14, at: [22, 16] }
    defiler: { at: [24, 16], energy: 160 }
  orders:
    - { do: attack_area, to: [50, 16], boldness: 2 }

theirs:
  units:
    goliaths: { count: 11, at: [42, 16] }
  orders:
    - { do: attack_move }
