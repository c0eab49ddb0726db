version: 1
about: An arbiter takes the army behind a line of tanks.
terrain: terrain/two_ways.yaml
frames: 1200
runs: 6
in_charge: tactics
stance: { may_attack: true }
settings: { tactics.boss: search }
without: { tactics.boss: scripted }
fires: recall
measure: trade

ours:
  research: [singularity_charge, recall]
  units:
    nexus: { at: [8, 32.5] }
    probes: { count: 8, at: [4, 32] }
    dragoons: { count: 12, at: [26, 32] }
    arbiter: { at: [28, 36], energy: 200 }
    front_eye: { type: observer, at: [48, 32] }
    north_eye: { type: observer, at: [48, 10] }
    back_eye: { type: observer, at: [88, 36] }

theirs:
  research: [tank_siege_mode]
  units:
    command_center: { at: [88, 32.5] }
    scvs: { count: 16, at: [92, 32] }
    front: { type: sieged_tank, count: 6, at: [55, 32] }
    north: { type: sieged_tank, count: 6, at: [55, 10] }
  orders:
    - { do: gather, who: scvs }
