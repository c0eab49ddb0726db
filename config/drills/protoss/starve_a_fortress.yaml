version: 1
about: The army stands outside a fortress, and kills what leaves it to expand.
terrain: terrain/two_ways.yaml
frames: 1600
runs: 6
in_charge: tactics
stance: { may_attack: true }
settings: { tactics.boss: search }
without: { tactics.boss: scripted }
fires: plan_starve
measure: trade

ours:
  research: [singularity_charge]
  units:
    nexus: { at: [8, 32.5] }
    probes: { count: 8, at: [4, 32] }
    dragoons: { count: 18, at: [26, 32] }
    observer: { at: [80, 32] }

theirs:
  research: [tank_siege_mode]
  units:
    command_center: { at: [88, 32.5] }
    bunkers: { count: 2, columns: 1, at: [82.5, 37] }
    tanks: { type: sieged_tank, count: 8, spacing: 1.5, at: [84, 27] }
    scvs: { count: 12, at: [80, 32] }
  orders:
    - { do: move, who: scvs, to: [62, 32], frame: 1200 }
