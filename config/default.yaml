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
  # Below this share of the enemy's strength, the army comes first (0.3 to 1.5)
  behind_below: 0.95
  # Above this multiple of the enemy's strength, bases come first (1 to 3)
  ahead_above: 1.3
  # The army to have for each base, by cost, before taking another (0 to 3000)
  guards_per_base: 800
  # Zerg makes drones while its strength is above this share of the enemy's (0 to 1.5)
  drone_above: 0.8
  # Against Zerg, an army that costs less stays with the workers (0 to 2000)
  shelter_below: 500
  # A worker scouts by this supply, if no step says so (4 to 200)
  scout_supply: 14
  # Further workers for each further refinery (5 to 25)
  workers_per_geyser: 11
  # Supply is begun this much sooner than its build time asks (0 to 720)
  supply_margin_frames: 230
  # Minerals beyond this go on more producers, bases and tech (200 to 3000)
  bank: 600
  # How long a producer may stand idle for the sake of a better unit (0 to 480)
  patience_frames: 120
  # The most that simulated fights may multiply or divide a type's share (1 to 5)
  mix_bend: 2.0
  # From this supply the army takes on new types (40 to 200)
  change_over_supply: 110
  # How much better than the mix a new type must fight to be taken on (1 to 3)
  change_over_worth: 1.3
  # An upgrade is bought once its units cost this many times its price (1 to 30)
  upgrade_payback: 8.0
  # What beat us in earlier games is prepared for this long before it came (0 to 5000)
  foresight_frames: 1700

economy:
  # The most workers to make, of any race (4 to 150)
  max_probes: 64
  # The most bases to hold (1 to 30)
  max_bases: 8
  # Gas in the bank, for each geyser, at which workers go back to minerals (0 to 2000)
  gas_glut: 220
  # Workers that stay on minerals whatever gas needs (1 to 30)
  mineral_workers: 6
  # How far spare workers walk to mine a base that has no depot (0 to 250)
  far_mining_tiles: 50
  # Workers leave a base when raiders outweigh its guards by this cost (0 to 2000)
  evacuate_value: 200
  # How long workers stay away from a raided base (24 to 2000)
  evacuate_frames: 240
  # A worker with less health leaves a fight (0 to 60)
  militia_health: 16
  # Workers pulled for each tower going up in our base (0 to 12)
  militia_per_tower: 4
  # An unfinished building under attack is cancelled below this health (0 to 300)
  cancel_health: 45
  # How long a site that failed is left alone; it doubles with each failure (24 to 10000)
  site_ban_frames: 720
  # The largest share of workers that repair at once (0 to 1)
  repair_share: 0.3
  # The widest door with which a wall counts as sealed (40 to 128)
  wall_door_px: 62
  # The watchdog reports income or production that has stood still this long (120 to 10000)
  stall_frames: 720

assessment:
  # Scales the estimate of the army that we cannot see (0 to 2)
  unseen_weight: 1.0
  # How far strength goes by the fight model (1) rather than by cost (0) (0 to 1)
  model_trust: 0.7
  # The supply from which the army cannot grow (100 to 200)
  maxed_supply: 186
  # The bank with which a maxed army takes its poorest trades (100 to 10000)
  full_reserve: 2000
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
  boss: "search"
  # How strong the army must be, against the enemy's estimated one, to move out (0.1 to 10)
  attack_ratio: 1.0
  # Playouts for each decision of the search (48 to 100000)
  playouts: 1000
  # The odds at a target from which the army attacks (0.3 to 3)
  set_out_odds: 1.1
  # The odds below which an attack is called off (0.1 to 2)
  turn_back_odds: 0.75
  # The odds below which a build's intent is put off (0 to 1)
  hopeless_odds: 0.55
  # Scales the odds needed once the army cannot grow, before any lead in income (0.3 to 1)
  maxed_discount: 0.85
  # A maxed army that has waited this long needs half the odds (500 to 100000)
  patience_frames: 8000
  # A raid under this share of our army is left to guards (0 to 1)
  small_raid_share: 0.25
  # The guards sent, in times the value of a raid (1 to 4)
  guards_a_raider: 1.8
  # An army at its target ignores a raid at home under this share of its value (0 to 2)
  base_trade_share: 0.6
  # A squad under this share of the leading one joins it rather than attack alone (0 to 1)
  join_share: 0.7
  # New units wait at home until they are this share of the army that is out (0 to 0.5)
  gather_share: 0.15
  # Corsairs and their like wait for this many if the enemy has air fighters (1 to 24)
  hunting_pack: 5
  # The gain that the search must show, as a share of the army that a plan moves (0 to 1)
  plan_margin: 0.1
  # Scales that margin for a plan that moves out or splits where the script would not (1 to 5)
  sortie_caution: 1.5

micro:
  # How targets are shared out (threat, random, climb, anneal, genetic)
  targeting: "threat"
  # Names of micro actions to leave out
  disabled: []
  # Fewest frames between controls of a fighting squad (1 to 48)
  reaction_frames: 1
  # Taken from each fight's score: real enemies dodge (-0.5 to 0.5)
  caution: 0.06
  # And for each of up to four towers attacked (0 to 0.25)
  tower_caution: 0.08
  # Added once the whole squad is firing (0 to 1)
  committed_boldness: 0.25
  # Added if the whole squad is too slow to get away, and in part for a part (0 to 2)
  stranded_boldness: 0.8
  # Added where a squad was posted to defend (0 to 1)
  defending_boldness: 0.12
  # Added instead when the enemy is at a depot (0 to 1)
  workers_boldness: 0.3
  # Added instead when the natural is at stake (0 to 1)
  natural_boldness: 0.5
  # The boldness of a line at the main's choke (0 to 2)
  last_line_boldness: 0.7
  # A fleeing squad turns to fight above this score (0 to 0.5)
  engage_above: 0.08
  # A fighting squad flees below this score (-0.5 to 0)
  flee_below: -0.12
  # Above this score a squad breaks ranks to chase (0 to 1)
  chase_above: 0.62
  # Share of health at which a unit under fire steps out (0 to 1)
  wounded_below: 0.5
  # Lead, besides its size, at which a squad waits (32 to 512)
  march_spread_px: 128
  # Leaders wait for stragglers at most this long (0 to 480)
  wait_frames: 120
  # A storm is cast if it destroys this much value (50 to 1000)
  storm_worth: 300
  # A stasis is cast if it freezes this much value (150 to 2500)
  stasis_worth: 700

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
  # BWAPI's level in games and drills; AIIDE sets 1 (0 to 4)
  command_optimiser: 0
