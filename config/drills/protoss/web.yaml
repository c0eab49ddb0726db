version: 1
about: A corsair webs the cannons that fire at our zealots.
frames: 320
runs: 12
skill: web
measure: kept

ours:
  research: [disruption_web]
  units:
    zealots: { count: 6, at: [25, 16] }
    corsair: { at: [24, 16], energy: 150 }
  orders:
    - { do: attack_area, to: [38, 16], boldness: 2 }

theirs:
  units:
    photon_cannons: { count: 4, at: [38, 16] }
    pylon: { at: [42, 16] }
