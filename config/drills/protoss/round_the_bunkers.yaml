version: 1
about: The army walks round a line of bunkers, by the other gap, to the base behind it.
terrain: terrain/two_ways.yaml
frames: 1100
runs: 5
in_charge: tactics
stance: { may_attack: true }
settings: { tactics.boss: search }
without: { tactics.boss: scripted }
fires: search
measure: trade

ours:
  units:
    nexus: { at: [8, 32.5] }
    zealots: { count: 10, at: [24, 32] }
    observer: { at: [48, 32] }

theirs:
  units:
    command_center: { at: [88, 32.5] }
    scvs: { count: 8, at: [92, 32] }
    bunkers: { count: 3, columns: 1, at: [53.5, 32] }
    marines: { count: 12, at: [57, 32], inside: bunkers }
  orders:
    - { do: gather, who: scvs }
