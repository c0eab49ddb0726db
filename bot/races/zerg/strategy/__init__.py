"""What Zerg gives to strategy."""

from bot.races.zerg.strategy import plans
from bot.races.zerg.strategy.names import NAMES
from bot.rules import Race, Tech, UnitType, Upgrade
from bot.rules.races import LARVA_FRAMES
from bot.strategy.playbook import Playbook, Producer, Towers
from bot.strategy.ranking import STANDARD

_MELEE = (Upgrade.ZERG_CARAPACE, Upgrade.ZERG_MELEE_ATTACKS)
_MISSILE = (Upgrade.ZERG_MISSILE_ATTACKS, Upgrade.ZERG_CARAPACE)

PLAYBOOK = Playbook(
    race=Race.ZERG,
    names=NAMES,
    ranking=STANDARD.replacing("workers", plans.sunkens, plans.listed_steps, plans.drones)
    .adding(plans.hatcheries, before="drones")
    .adding(plans.emergency_sunkens, before="defences")
    .replacing("producers")
    .replacing("army", plans.army)
    .replacing("detection", plans.detection)
    .replacing("air_cover", plans.air_cover)
    .replacing("expand", plans.expand)
    .adding(plans.scourge, before="gas"),
    producers=(Producer(UnitType.HATCHERY, 1.6, 2.6 / LARVA_FRAMES, UnitType.LARVA),),
    basic_unit=UnitType.ZERGLING,
    anti_air=UnitType.HYDRALISK,
    fighters=(UnitType.ZERGLING, UnitType.HYDRALISK, UnitType.MUTALISK, UnitType.ULTRALISK),
    detector=UnitType.OVERLORD,
    towers=Towers(UnitType.SUNKEN_COLONY, UnitType.SPORE_COLONY, UnitType.SPORE_COLONY),
    air_force=UnitType.MUTALISK,
    essentials={
        UnitType.DEFILER: (Tech.CONSUME,),
        UnitType.ULTRALISK: (Upgrade.CHITINOUS_PLATING, Upgrade.ANABOLIC_SYNTHESIS),
        UnitType.OVERLORD: (Upgrade.VENTRAL_SACS,),
    },
    upgrades={
        UnitType.ZERGLING: (Upgrade.METABOLIC_BOOST, *_MELEE, Upgrade.ADRENAL_GLANDS),
        UnitType.HYDRALISK: (Upgrade.MUSCULAR_AUGMENTS, Upgrade.GROOVED_SPINES, *_MISSILE),
        UnitType.LURKER: (Upgrade.ZERG_CARAPACE,),
        UnitType.MUTALISK: (Upgrade.ZERG_FLYER_CARAPACE, Upgrade.ZERG_FLYER_ATTACKS),
        UnitType.ULTRALISK: _MELEE,
        UnitType.DEFILER: (Tech.PLAGUE,),
    },
    limits={UnitType.LURKER: 12, UnitType.DEFILER: 4},
    defences=(UnitType.CREEP_COLONY, UnitType.SPAWNING_POOL),
)
