version: 1
about: The army falls on tanks that are on the march.
terrain: terrain/outposts.yaml
frames: 800
runs: 6
in_charge: tactics
stance: { may_attack: true }
settings: { tactics.boss: search }
without: { tactics.boss: scripted }
fires: plan_catch
measure: trade

ours:
  research: [singularity_charge, leg_enhancements]
  units:
    nexus: { at: [8, 32.5] }
    probes: { count: 8, at: [4, 32] }
    dragoons: { count: 9, at: [30, 32] }
    zealots: { count: 6, at: [34, 32] }
    observer: { at: [54, 20] }

theirs:
  research: [tank_siege_mode]
  units:
    command_center: { at: [88, 32.5] }
    tanks: { type: siege_tank, count: 8, at: [60, 22] }
  orders:
    - { do: move, who: tanks, to: [44, 12] }
    - { do: attack_move, who: tanks, within: 8 }
    - { do: siege, who: tanks, frame: 520 }
