"""The short names that Zerg players use."""

from bot.economy import Buyable
from bot.rules import Race, Tech, UnitType, Upgrade
from bot.strategy.names import Names

_NICKNAMES: list[tuple[Buyable, str]] = [
    (UnitType.OVERLORD, "ovie ovi lord ol"),
    (UnitType.ZERGLING, "ling speedling"),
    (UnitType.HYDRALISK, "hydra"),
    (UnitType.MUTALISK, "muta"),
    (UnitType.ULTRALISK, "ultra"),
    (UnitType.HATCHERY, "hatch"),
    (UnitType.SPAWNING_POOL, "pool"),
    (UnitType.HYDRALISK_DEN, "den hydra_den"),
    (UnitType.EVOLUTION_CHAMBER, "evo evo_chamber"),
    (UnitType.CREEP_COLONY, "colony creep"),
    (UnitType.SUNKEN_COLONY, "sunken sunk"),
    (UnitType.SPORE_COLONY, "spore"),
    (UnitType.QUEENS_NEST, "nest queen_nest"),
    (UnitType.ULTRALISK_CAVERN, "cavern ultra_cavern"),
    (UnitType.DEFILER_MOUND, "mound"),
    (Tech.LURKER_ASPECT, "lurker_tech lurker_upgrade"),
    (Tech.BURROWING, "burrow"),
    (Upgrade.METABOLIC_BOOST, "speed ling_speed zergling_speed"),
    (Upgrade.ADRENAL_GLANDS, "adrenal crack"),
    (Upgrade.MUSCULAR_AUGMENTS, "hydra_speed hydralisk_speed"),
    (Upgrade.GROOVED_SPINES, "range hydra_range hydralisk_range"),
    (Upgrade.PNEUMATIZED_CARAPACE, "overlord_speed"),
    (Upgrade.VENTRAL_SACS, "overlord_drop transport"),
    (Upgrade.CHITINOUS_PLATING, "ultra_armor ultralisk_armor"),
    (Upgrade.ANABOLIC_SYNTHESIS, "ultra_speed ultralisk_speed"),
    (Upgrade.ZERG_CARAPACE, "armor armour ground_carapace"),
    (Upgrade.ZERG_MELEE_ATTACKS, "melee melee_attack"),
    (Upgrade.ZERG_MISSILE_ATTACKS, "missile missile_attack ranged_attack"),
    (Upgrade.ZERG_FLYER_ATTACKS, "flyer_attack air_attack"),
    (Upgrade.ZERG_FLYER_CARAPACE, "flyer_armor air_armor air_carapace"),
]
_AMBIGUOUS = dict.fromkeys(("weapon", "attack"), "melee, missile or flyer attack")

NAMES = Names(Race.ZERG, _NICKNAMES, _AMBIGUOUS)
