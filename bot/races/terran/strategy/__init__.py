"""What Terran gives to strategy."""

from bot.races.terran.strategy import plans
from bot.races.terran.strategy.names import NAMES
from bot.rules import Race, Tech, UnitType, Upgrade
from bot.strategy.playbook import Playbook, Producer, Towers
from bot.strategy.ranking import STANDARD

_INFANTRY = (Upgrade.TERRAN_INFANTRY_WEAPONS, Upgrade.TERRAN_INFANTRY_ARMOR)
_VEHICLE = (Upgrade.TERRAN_VEHICLE_WEAPONS, Upgrade.TERRAN_VEHICLE_PLATING)

PLAYBOOK = Playbook(
    race=Race.TERRAN,
    names=NAMES,
    ranking=STANDARD.replacing("detection", plans.detection)
    .replacing("first_producers", plans.first_producers)
    .adding(plans.bunker, before="supply")
    .adding(plans.first_scanner, before="workers")
    .adding(plans.siege_lurkers, before="outlets")
    .adding(plans.scanners, before="gas")
    .adding(plans.machine_shops, before="gas"),
    producers=(
        Producer(UnitType.BARRACKS, per_base=4, supply_a_frame=2 / 360),
        Producer(UnitType.FACTORY, per_base=3, supply_a_frame=4 / 560),
        Producer(UnitType.STARPORT, per_base=2, supply_a_frame=4 / 1000),
    ),
    basic_unit=UnitType.MARINE,
    anti_air=UnitType.GOLIATH,
    anti_air_margin=0.7,
    fighters=(
        UnitType.MARINE,
        UnitType.FIREBAT,
        UnitType.GOLIATH,
        UnitType.BATTLECRUISER,
    ),
    detector=UnitType.SCIENCE_VESSEL,
    towers=Towers(UnitType.MISSILE_TURRET, UnitType.MISSILE_TURRET, UnitType.MISSILE_TURRET),
    air_force=UnitType.WRAITH,
    essentials={
        UnitType.SIEGE_TANK: (Tech.TANK_SIEGE_MODE,),
        UnitType.MEDIC: (Tech.STIM_PACKS,),
        UnitType.BATTLECRUISER: (Tech.YAMATO_GUN,),
    },
    upgrades={
        UnitType.MARINE: (Tech.STIM_PACKS, Upgrade.U_238_SHELLS, *_INFANTRY),
        UnitType.VULTURE: (Upgrade.ION_THRUSTERS, Tech.SPIDER_MINES, *_VEHICLE),
        UnitType.SIEGE_TANK: _VEHICLE,
        UnitType.GOLIATH: (Upgrade.CHARON_BOOSTERS, *_VEHICLE),
        UnitType.WRAITH: (Tech.CLOAKING_FIELD,),
        UnitType.BATTLECRUISER: (Upgrade.TERRAN_SHIP_WEAPONS, Upgrade.TERRAN_SHIP_PLATING),
    },
    limits={UnitType.MEDIC: 14, UnitType.FIREBAT: 8, UnitType.SCIENCE_VESSEL: 6},
    defences=(UnitType.BUNKER,),
)
