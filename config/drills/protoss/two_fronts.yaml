version: 1
about: Two wings strike two outlying bases at once.
terrain: terrain/outposts.yaml
frames: 1300
runs: 6
in_charge: tactics
stance: { may_attack: true }
settings: { tactics.boss: search }
without: { tactics.boss: scripted }
fires: [plan_strike, plan_raid]
measure: destroyed

ours:
  research: [singularity_charge, leg_enhancements]
  units:
    nexus: { at: [8, 32.5] }
    probes: { count: 8, at: [4, 32] }
    dragoons: { count: 22, at: [32, 32] }
    zealots: { count: 14, at: [38, 32] }
    front_eye: { type: observer, at: [70, 32] }
    north_eye: { type: observer, at: [54, 8] }
    south_eye: { type: observer, at: [54, 56] }

theirs:
  research: [tank_siege_mode]
  units:
    command_center: { at: [88, 32.5] }
    tanks: { type: sieged_tank, count: 26, spacing: 1.3, at: [72, 27] }
    north: { type: command_center, at: [54, 8.5] }
    south: { type: command_center, at: [54, 55.5] }
    north_scvs: { type: scv, count: 10, at: [58, 8.5] }
    south_scvs: { type: scv, count: 10, at: [58, 55.5] }
  orders:
    - { do: gather, who: [north_scvs, south_scvs] }
