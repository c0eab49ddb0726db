version: 1
about: While tanks keep the army out of their main, part of it stops a new base.
terrain: terrain/outposts.yaml
frames: 900
runs: 6
in_charge: tactics
stance: { may_attack: true }
settings: { tactics.boss: search }
without: { tactics.boss: scripted }
fires: [plan_deny, plan_raid, plan_attack]
measure: trade

ours:
  research: [singularity_charge]
  units:
    nexus: { at: [8, 32.5] }
    probes: { count: 8, at: [4, 32] }
    dragoons: { count: 14, at: [30, 32] }
    front_eye: { type: observer, at: [70, 32] }
    north_eye: { type: observer, at: [52, 11] }

theirs:
  minerals: 400
  research: [tank_siege_mode]
  units:
    command_center: { at: [88, 32.5] }
    tanks: { type: sieged_tank, count: 9, spacing: 1.5, at: [72, 34] }
    builder: { type: scv, at: [54, 12] }
    scvs: { count: 6, at: [57, 12] }
  orders:
    - { do: build, who: builder, type: command_center, to: [54, 8.5] }
