version: 1
about: Dragoons clear the blast of a nuke.
frames: 520
skill: dodge_nuke
runs: 6
measure: kept

ours:
  units:
    dragoons: { count: 8, at: [26, 16] }
  orders:
    - { do: defend_area, to: [26, 16], facing: [34, 16], radius: 4 }

theirs:
  research: [personnel_cloaking]
  units:
    ghost: { at: [35, 16], state: cloaked, energy: 200 }
    command_center: { at: [48, 6.5] }
    nuclear_silo: { at: [52, 7], ammo: 1 }
    supply_depot: { at: [48.5, 26] }
  orders:
    - { do: cast, who: ghost, tech: nuclear_strike, to: [28, 16] }
