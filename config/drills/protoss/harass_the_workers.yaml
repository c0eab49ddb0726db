version: 1
about: Units slip past a line of tanks to the workers of a base that it does not cover.
terrain: terrain/outposts.yaml
frames: 800
runs: 6
in_charge: tactics
stance: { may_attack: true }
settings: { tactics.boss: search }
without: { tactics.boss: scripted }
fires: [plan_harass, plan_raid, plan_attack]
measure: trade

ours:
  research: [singularity_charge, leg_enhancements]
  units:
    nexus: { at: [8, 32.5] }
    probes: { count: 8, at: [4, 32] }
    dragoons: { count: 16, at: [26, 32] }
    zealots: { count: 6, at: [31, 32] }
    front_eye: { type: observer, at: [46, 34] }
    north_eye: { type: observer, at: [54, 8] }

theirs:
  research: [tank_siege_mode]
  units:
    command_center: { at: [88, 32.5] }
    tanks: { type: sieged_tank, count: 12, spacing: 1.5, at: [50, 36] }
    north: { type: command_center, at: [54, 8.5] }
    scvs: { count: 14, at: [58, 8.5] }
  orders:
    - { do: gather, who: scvs }
