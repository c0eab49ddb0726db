"""The short names that Protoss players use."""

from bot.economy import Buyable
from bot.rules import Race, Tech, UnitType, Upgrade
from bot.strategy.names import Names

_NICKNAMES: list[tuple[Buyable, str]] = [
    (UnitType.ZEALOT, "lot zeal speedlot"),
    (UnitType.DRAGOON, "goon"),
    (UnitType.HIGH_TEMPLAR, "ht"),
    (UnitType.DARK_TEMPLAR, "dt"),
    (UnitType.DARK_ARCHON, "da"),
    (UnitType.OBSERVER, "obs"),
    (UnitType.CORSAIR, "sair"),
    (UnitType.ARBITER, "arb"),
    (UnitType.NEXUS, "nexii nex"),
    (UnitType.ASSIMILATOR, "assim"),
    (UnitType.GATEWAY, "gate gw"),
    (UnitType.PHOTON_CANNON, "cannon canon"),
    (UnitType.SHIELD_BATTERY, "battery"),
    (UnitType.CYBERNETICS_CORE, "core cyber cyber_core cybernetics"),
    (UnitType.ROBOTICS_FACILITY, "robo robotics"),
    (UnitType.ROBOTICS_SUPPORT_BAY, "support_bay robo_bay robotics_bay"),
    (UnitType.CITADEL_OF_ADUN, "citadel"),
    (UnitType.TEMPLAR_ARCHIVES, "archive templar_archive"),
    (UnitType.FLEET_BEACON, "beacon"),
    (UnitType.ARBITER_TRIBUNAL, "tribunal"),
    (Tech.PSIONIC_STORM, "storm psi_storm"),
    (Tech.STASIS_FIELD, "stasis"),
    (Upgrade.SINGULARITY_CHARGE, "range dragoon_range goon_range"),
    (
        Upgrade.LEG_ENHANCEMENTS,
        "legs leg_speed zealot_speed zealot_legs leg_enhancement zealot_leg_speed",
    ),
    (Upgrade.KHAYDARIN_AMULET, "amulet templar_energy"),
    (Upgrade.KHAYDARIN_CORE, "arbiter_energy"),
    (Upgrade.SENSOR_ARRAY, "observer_range observer_sight"),
    (Upgrade.SCARAB_DAMAGE, "reaver_damage"),
    (Upgrade.CARRIER_CAPACITY, "interceptor_capacity"),
    (Tech.DISRUPTION_WEB, "web"),
    (Upgrade.GRAVITIC_DRIVE, "shuttle_speed"),
    (Upgrade.GRAVITIC_BOOSTERS, "observer_speed"),
    (Upgrade.PROTOSS_GROUND_WEAPONS, "weapon attack ground_weapon ground_attack"),
    (Upgrade.PROTOSS_GROUND_ARMOR, "armor armour ground_armour"),
    (Upgrade.PROTOSS_AIR_WEAPONS, "air_weapon air_attack"),
    (Upgrade.PROTOSS_AIR_ARMOR, "air_armour"),
    (Upgrade.PROTOSS_PLASMA_SHIELDS, "shield plasma_shield"),
]
_AMBIGUOUS = {
    "templar": "high templar or dark templar",
    "speed": "zealot speed, shuttle speed or observer speed",
    "capacity": "carrier capacity or reaver capacity",
}

NAMES = Names(Race.PROTOSS, _NICKNAMES, _AMBIGUOUS)
