# Every setting, with its default. Change them with --config FILE or --set section.key=value.
version: 1

strategy:
  opening: auto # a strategy's name, or auto to choose by the opponent's race and history
  folder: "" # a folder of your own strategies, added to the catalog
  learn: true # read and write a learning file for each opponent

economy:
  max_probes: 64
  max_bases: 8

tactics:
  attack: true # false keeps the army at home
  boss: scripted # search, or scripted
  attack_ratio: 1.0 # how strong the army must be, against the enemy's estimated one, to move out
  playouts: 2000 # per decision of the search

micro:
  targeting: threat # threat, random, climb, anneal or genetic
  disabled: [] # names of micro actions to leave out
  reaction_frames: 1 # a squad in a fight is controlled this often

runtime:
  frame_budget_ms: 20 # heavy work is put off as a live frame nears this
  slow_frame_ms: 35 # a longer frame is logged with its slowest stage
  fatal_errors: false # raise exceptions instead of logging them and playing on
  inject_faults: [] # stages that raise on one frame in a hundred, to test recovery
  distance_cache_mb: 32

openbw:
  launcher: "" # BWAPILauncher; empty for PRAETOR_OPENBW, then the PATH
  data: "" # a StarCraft folder; empty for OPENBW_MPQ_PATH
