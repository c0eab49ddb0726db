version: 1
about: Reavers take cannons down from outside their range, while the zealots keep out.
frames: 600
skill: outrange

ours:
  minerals: 300
  units:
    reavers: { count: 2, columns: 1, at: [29, 16], ammo: 5 }
    zealots: { count: 3, columns: 1, at: [27, 16] }
  orders:
    - { do: attack_area, to: pylon, boldness: 2 }

theirs:
  units:
    pylon: { at: [44, 16] }
    photon_cannons: { count: 4, columns: 1, at: [41, 16] }
