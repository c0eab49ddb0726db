version: 1
about: Carriers keep away from marines and goliaths while their interceptors work.
frames: 400
runs: 12
skill: leash_interceptors
terrain: cliff
measure: kept

ours:
  research: [carrier_capacity]
  minerals: 800
  units:
    carriers: { count: 2, at: [28, 16], ammo: 8 }
  orders:
    - { do: attack_area, to: [40, 16], boldness: 2 }

theirs:
  units:
    goliaths: { count: 6, at: [42, 16] }
  orders:
    - { do: attack_move }
    - { do: attack, targets: [carrier] }
