version: 1
about: Dragoons use a shield battery.
frames: 600
skill: recharge

ours:
  units:
    dragoons: { count: 3, at: [24, 16] }
    shield_battery: { at: [22.5, 16], energy: 200 }
    pylon: { at: [20, 16] }
  orders:
    - { do: defend_area, to: [25, 16], facing: [34, 16], radius: 8 }

theirs:
  units:
    attackers: { type: dragoon, count: 4, at: [38, 16] }
  orders:
    - { do: attack_move }
