# Written by `praetor settings`. To change a value, copy it to a file of your own for
# --config, or use --set section.key=value.
version: 1

strategy:
  # A strategy's name, or auto to choose by race and history
  opening: "auto"
  # A folder of your own strategies, added to the catalog
  folder: ""
  # Read and write a learning file for each opponent
  learn: true

economy:
  # The most workers to make, of any race (4 to 150)
  max_probes: 64
  # The most bases to hold (1 to 30)
  max_bases: 8

assessment:
  # Scales the estimate of the army that we cannot see (0 to 2)
  unseen_weight: 1.0
  # How far strength goes by the fight model (1) rather than by cost (0) (0 to 1)
  model_trust: 0.7
  # The supply from which the army cannot grow (100 to 200)
  maxed_supply: 186
  # What soldiers on the far side of the map count for in a base's defence (0 to 1)
  far_defenders: 0.3
  # How far a front that cost more than predicted is dearer the next time (0 to 2)
  front_learning: 1.0
  # The half-life of what was learnt about a front (240 to 100000)
  front_memory_frames: 6000

tactics:
  # False keeps the army at home
  attack: true
  # Who gives the squads their orders (search, scripted)
  boss: "scripted"
  # How strong the army must be, against the enemy's estimated one, to move out (0.1 to 10)
  attack_ratio: 1.0
  # Playouts for each decision of the search (48 to 100000)
  playouts: 2000

micro:
  # How targets are shared out (threat, random, climb, anneal, genetic)
  targeting: "threat"
  # Names of micro actions to leave out
  disabled: []
  # A squad in a fight is controlled this often (1 to 48)
  reaction_frames: 1

runtime:
  # Heavy work is put off as a live frame nears this (1 to 10000)
  frame_budget_ms: 20.0
  # A longer frame is logged with its slowest stage (1 to 10000)
  slow_frame_ms: 35.0
  # Raise exceptions instead of logging them and playing on
  fatal_errors: false
  # Stages that raise on one frame in a hundred, to test recovery
  inject_faults: []
  # Memory for distance maps (1 to 4096)
  distance_cache_mb: 32

openbw:
  # BWAPILauncher; empty for PRAETOR_OPENBW, then the PATH
  launcher: ""
  # A StarCraft folder; empty for OPENBW_MPQ_PATH
  data: ""
