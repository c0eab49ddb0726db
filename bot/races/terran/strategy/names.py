"""The short names that Terran players use."""

from bot.economy import Buyable
from bot.rules import Race, Tech, UnitType, Upgrade
from bot.strategy.names import Names

_NICKNAMES: list[tuple[Buyable, str]] = [
    (UnitType.MARINE, "rine"),
    (UnitType.FIREBAT, "bat"),
    (UnitType.VULTURE, "vult"),
    (UnitType.SIEGE_TANK, "tank"),
    (UnitType.GOLIATH, "gol"),
    (UnitType.SCIENCE_VESSEL, "vessel"),
    (UnitType.BATTLECRUISER, "bc cruiser"),
    (UnitType.VALKYRIE, "valk"),
    (UnitType.COMMAND_CENTER, "cc command_centre"),
    (UnitType.SUPPLY_DEPOT, "depot"),
    (UnitType.BARRACKS, "rax barrack"),
    (UnitType.FACTORY, "fact fac"),
    (UnitType.STARPORT, "port"),
    (UnitType.ENGINEERING_BAY, "ebay engi_bay"),
    (UnitType.ACADEMY, "acad"),
    (UnitType.ARMORY, "armoury"),
    (UnitType.MISSILE_TURRET, "turret"),
    (UnitType.COMSAT_STATION, "comsat scanner scan"),
    (UnitType.MACHINE_SHOP, "shop"),
    (UnitType.CONTROL_TOWER, "tower"),
    (UnitType.SCIENCE_FACILITY, "facility sci_fac"),
    (Tech.STIM_PACKS, "stim stimpack"),
    (Tech.TANK_SIEGE_MODE, "siege siege_mode siege_tech"),
    (Tech.SPIDER_MINES, "mine spider_mine"),
    (Tech.CLOAKING_FIELD, "cloak wraith_cloak"),
    (Tech.EMP_SHOCKWAVE, "emp"),
    (Tech.YAMATO_GUN, "yamato"),
    (Upgrade.U_238_SHELLS, "range marine_range u238"),
    (Upgrade.ION_THRUSTERS, "speed vulture_speed"),
    (Upgrade.CHARON_BOOSTERS, "goliath_range charon"),
    (Upgrade.CADUCEUS_REACTOR, "medic_energy"),
    (Upgrade.TITAN_REACTOR, "vessel_energy"),
    (Upgrade.TERRAN_INFANTRY_WEAPONS, "infantry_weapon infantry_attack bio_attack"),
    (Upgrade.TERRAN_INFANTRY_ARMOR, "infantry_armour bio_armor"),
    (Upgrade.TERRAN_VEHICLE_WEAPONS, "vehicle_weapon vehicle_attack mech_attack"),
    (Upgrade.TERRAN_VEHICLE_PLATING, "vehicle_armor vehicle_armour mech_armor"),
    (Upgrade.TERRAN_SHIP_WEAPONS, "ship_weapon air_weapon air_attack"),
    (Upgrade.TERRAN_SHIP_PLATING, "ship_armor air_armor"),
]
_AMBIGUOUS = {
    **dict.fromkeys(("weapon", "attack"), "infantry weapons, vehicle weapons or ship weapons"),
    **dict.fromkeys(("armor", "armour"), "infantry armor, vehicle armor or ship armor"),
    "addon": "machine shop, comsat or control tower",
}

NAMES = Names(Race.TERRAN, _NICKNAMES, _AMBIGUOUS)
