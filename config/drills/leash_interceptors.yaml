version: 1
about: Carriers keep away from goliaths while their interceptors work.
frames: 600
skill: leash_interceptors
terrain: cliff

ours:
  research: [carrier_capacity]
  minerals: 800
  units:
    carriers: { count: 2, at: [24, 16], ammo: 8 }
  orders:
    - { do: attack_area, to: [40, 16], boldness: 2 }

theirs:
  units:
    goliaths: { count: 6, at: [40, 16] }
  orders:
    - { do: attack_move }
    - { do: attack, targets: [carrier] }
