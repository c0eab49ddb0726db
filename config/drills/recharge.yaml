version: 1
about: Zealots use a shield battery.
frames: 480
runs: 8
skill: recharge

ours:
  units:
    zealots: { count: 3, at: [24, 16] }
    shield_battery: { at: [22, 16], energy: 200 }
    pylon: { at: [19, 16] }
  orders:
    - { do: defend_area, to: [24, 16], facing: [24, 16], radius: 4 }

theirs:
  units:
    attackers: { type: zealot, count: 3, at: [32, 16] }
  orders:
    - { do: attack_move }
