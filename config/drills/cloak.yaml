version: 1
about: An arbiter stays over the zealots that it hides.
frames: 400
skill: cloak

ours:
  units:
    zealots: { count: 6, at: [24, 16] }
    arbiter: { at: [22, 22] }
  orders:
    - { do: attack_area, to: [44, 16], boldness: 2 }

theirs:
  units:
    vultures: { count: 6, at: [38, 16] }
    firebats: { count: 6, at: [36, 16] }
  orders:
    - { do: hold }
