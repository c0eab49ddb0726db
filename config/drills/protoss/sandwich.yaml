version: 1
about: Two squads, neither a match for the army between them, close in on it at the same time.
terrain: terrain/two_ways.yaml
frames: 1000
runs: 5
in_charge: tactics
stance: { may_attack: true }
settings: { tactics.boss: search }
without: { tactics.boss: scripted }
fires: search
until_gone: goliaths
measure: trade

ours:
  research: [leg_enhancements]
  units:
    nexus: { at: [8, 32.5] }
    probes: { count: 4, at: [4, 32] }
    near: { type: zealot, count: 11, at: [38, 32] }
    far: { type: zealot, count: 11, at: [88, 6] }
    observer: { at: [50, 32] }
    spy: { type: observer, at: [80, 36] }

theirs:
  units:
    depot: { type: command_center, at: [88, 32.5] }
    bunkers: { count: 4, columns: 1, at: [83.5, 33] }
    goliaths: { count: 14, at: [57, 32] }
