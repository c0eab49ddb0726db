"""What Protoss gives to strategy."""

from bot.races.protoss.strategy import plans
from bot.races.protoss.strategy.names import NAMES
from bot.rules import Race, Tech, UnitType, Upgrade
from bot.strategy.playbook import Playbook, Producer, Towers
from bot.strategy.ranking import STANDARD

_GROUND = (Upgrade.PROTOSS_GROUND_WEAPONS, Upgrade.PROTOSS_GROUND_ARMOR)

PLAYBOOK = Playbook(
    race=Race.PROTOSS,
    names=NAMES,
    ranking=STANDARD.adding(plans.repower, before="detection")
    .adding(plans.corsairs, before="air_cover")
    .adding(plans.cannons_at_home, before="supply")
    .adding(plans.observer, before="gas")
    .adding(plans.cannons_at_the_front, before="outlets"),
    producers=(
        Producer(UnitType.GATEWAY, per_base=4, supply_a_frame=4 / 680),
        Producer(UnitType.ROBOTICS_FACILITY, per_base=2, supply_a_frame=2 / 600),
        Producer(UnitType.STARGATE, per_base=2, supply_a_frame=6 / 1200),
    ),
    basic_unit=UnitType.ZEALOT,
    anti_air=UnitType.DRAGOON,
    fighters=(
        UnitType.ZEALOT,
        UnitType.DRAGOON,
        UnitType.HIGH_TEMPLAR,
        UnitType.ARCHON,
        UnitType.REAVER,
        UnitType.CORSAIR,
        UnitType.CARRIER,
    ),
    detector=UnitType.OBSERVER,
    towers=Towers(*[UnitType.PHOTON_CANNON] * 3),
    air_force=UnitType.SCOUT,
    essentials={
        UnitType.HIGH_TEMPLAR: (Tech.PSIONIC_STORM,),
        UnitType.ARBITER: (Tech.STASIS_FIELD,),
        UnitType.CARRIER: (Upgrade.CARRIER_CAPACITY,),
        UnitType.DARK_ARCHON: (Tech.MAELSTROM,),
    },
    upgrades={
        UnitType.ZEALOT: (Upgrade.LEG_ENHANCEMENTS, *_GROUND),
        UnitType.DRAGOON: (Upgrade.SINGULARITY_CHARGE, *_GROUND),
        UnitType.ARCHON: (Upgrade.PROTOSS_GROUND_WEAPONS, Upgrade.PROTOSS_PLASMA_SHIELDS),
        UnitType.HIGH_TEMPLAR: (Upgrade.KHAYDARIN_AMULET,),
        UnitType.REAVER: (Upgrade.SCARAB_DAMAGE, Upgrade.GRAVITIC_DRIVE),
        UnitType.CORSAIR: (Upgrade.PROTOSS_AIR_WEAPONS,),
        UnitType.CARRIER: (Upgrade.PROTOSS_AIR_WEAPONS, Upgrade.PROTOSS_AIR_ARMOR),
        UnitType.ARBITER: (Upgrade.KHAYDARIN_CORE, Tech.RECALL),
    },
    limits={
        UnitType.HIGH_TEMPLAR: 6,
        UnitType.DARK_TEMPLAR: 4,
        UnitType.REAVER: 10,
        UnitType.CORSAIR: 12,
    },
    defences=(UnitType.SHIELD_BATTERY, UnitType.DARK_TEMPLAR),
    may_expand=plans.may_expand,
)
