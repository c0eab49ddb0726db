version: 1
about: Dark templar go round cannons to the probes beyond.
frames: 560
runs: 6
skill: sneak

ours:
  units:
    dark_templar: { count: 2, at: [20, 16] }
  orders:
    - { do: attack_area, to: [54, 16], hurry: true, boldness: 2 }

theirs:
  units:
    photon_cannons: { count: 2, at: [35, 16] }
    pylon: { at: [38, 16] }
    probes: { count: 8, at: [53, 16] }
  orders:
    - { do: gather, who: probes }
