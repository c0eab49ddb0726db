"""Protoss units, abilities and upgrades by the names that players type."""

import re

from bot.economy import Buyable
from bot.rules import Race, Tech, UnitType, Upgrade, techs, units, upgrades
from bot.runtime.documents import Node
from bot.runtime.errors import unknown_name

_NICKNAMES: list[tuple[Buyable, str]] = [
    (UnitType.PROBE, "worker"),
    (UnitType.ZEALOT, "lot zeal speedlot"),
    (UnitType.DRAGOON, "goon"),
    (UnitType.HIGH_TEMPLAR, "ht"),
    (UnitType.DARK_TEMPLAR, "dt"),
    (UnitType.OBSERVER, "obs"),
    (UnitType.CORSAIR, "sair"),
    (UnitType.ARBITER, "arb"),
    (UnitType.NEXUS, "expand expansion nexii"),
    (UnitType.ASSIMILATOR, "gas assim"),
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
    (Upgrade.LEG_ENHANCEMENTS, "legs leg_speed zealot_speed zealot_legs leg_enhancement"),
    (Upgrade.KHAYDARIN_AMULET, "amulet"),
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
_AUTOMATIC = (UnitType.SCARAB, UnitType.INTERCEPTOR, UnitType.DARK_ARCHON)


def _squash(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower()).removeprefix("protoss")


def _all_names() -> dict[str, Buyable]:
    things: list[Buyable] = [
        kind
        for kind in UnitType
        if units.BWAPI_NAME[kind].startswith("Protoss_") and kind not in _AUTOMATIC
    ]
    things += [t for t in Tech if techs.RACE[t] == Race.PROTOSS and techs.MINERALS[t]]
    things += [u for u in Upgrade if upgrades.RACE[u] == Race.PROTOSS]
    names = {thing.name.lower().removeprefix("protoss_"): thing for thing in things}
    return names | {word: thing for thing, words in _NICKNAMES for word in words.split()}


_NAMES = _all_names()
_BY_SQUASHED = {_squash(name): thing for name, thing in _NAMES.items()}
_UNBUYABLE = {_squash(kind.name) for kind in UnitType} - _BY_SQUASHED.keys()


def is_plural(name: str) -> bool:
    """Of a name that `buyable` accepts."""
    return _squash(name) not in _BY_SQUASHED


def buyable(name: str, place: Node) -> Buyable:
    """What a name means, whatever its case, spacing or plural."""
    word = _squash(name)
    for form in (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)):
        if form in _AMBIGUOUS:
            raise place.error(f"{name!r} is ambiguous: write {_AMBIGUOUS[form]}")
        if form in _BY_SQUASHED:
            return _BY_SQUASHED[form]
    if word in _UNBUYABLE:
        raise place.error(f"{name!r} is not something that Praetor can order")
    valid = [known.replace("_", " ") for known in _NAMES]
    raise place.error(unknown_name("unit, building or upgrade", name, valid))
