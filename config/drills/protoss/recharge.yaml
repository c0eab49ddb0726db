version: 1
about: Zealots use a shield battery.
frames: 480
runs: 8
skill: recharge

ours:
  units:
    zealots: { count: 3, at: [26, 16] }
    shield_battery: { at: [24, 16], energy: 200 }
    pylon: { at: [20, 16] }
  orders:
    - { do: attack_area, to: [24, 16], boldness: 2 }

theirs:
  units:
    attackers: { type: zealot, count: 3, at: [33, 16] }
  orders:
    - { do: attack_move }
