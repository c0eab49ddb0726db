version: 1
about: An archon kills an undetected lurker by firing at a zealot on top of it.
frames: 360
runs: 6
skill: splash_hidden

ours:
  units:
    archon: { at: [26, 16] }
    zealots: { count: 2, at: [28, 16] }
  orders:
    - { do: attack_area, to: [38, 16], boldness: 2 }

theirs:
  units:
    lurker: { at: [38, 16], state: burrowed }
