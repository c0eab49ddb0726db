"""Damage, distance and the effect of upgrades. Python and kernels can both call these.

`levels` is a player's upgrade levels, indexed by `Upgrade`.
"""

import math

import numpy as np
from numpy.typing import NDArray

from bot.rules import units, weapons
from bot.rules.research_types import Upgrade
from bot.rules.unit_types import UnitType
from bot.rules.weapon_types import DamageType, Weapon
from bot.runtime.kernels import subroutine

Levels = NDArray[np.int32]

SIZE_FACTOR = np.ones((7, 6), np.float32)
"""The share of damage that reaches hit points, by [damage type, size]."""
SIZE_FACTOR[DamageType.EXPLOSIVE, 1:4] = 0.5, 0.75, 1.0
SIZE_FACTOR[DamageType.CONCUSSIVE, 1:4] = 1.0, 0.5, 0.25

MIN_DAMAGE = 0.5


def _by_id(size: int, default: int, entries: dict[int, int]) -> NDArray[np.int32]:
    table = np.full(size, default, np.int32)
    table[list(entries)] = list(entries.values())
    return table


_RANGE_BOOSTS: dict[int, tuple[int, int]] = {
    Weapon.GAUSS_RIFLE: (Upgrade.U_238_SHELLS, 32),
    Weapon.NEEDLE_SPINES: (Upgrade.GROOVED_SPINES, 32),
    Weapon.PHASE_DISRUPTOR: (Upgrade.SINGULARITY_CHARGE, 64),
    Weapon.HELLFIRE_MISSILE_PACK: (Upgrade.CHARON_BOOSTERS, 96),
}
_WEAPONS = len(weapons.DAMAGE)
RANGE_UPGRADE = _by_id(_WEAPONS, Upgrade.NONE, {k: v[0] for k, v in _RANGE_BOOSTS.items()})
RANGE_BONUS_PX = _by_id(_WEAPONS, 0, {k: v[1] for k, v in _RANGE_BOOSTS.items()})
SPEED_UPGRADE = _by_id(
    units.COUNT,
    Upgrade.NONE,
    {
        UnitType.VULTURE: Upgrade.ION_THRUSTERS,
        UnitType.OVERLORD: Upgrade.PNEUMATIZED_CARAPACE,
        UnitType.ZERGLING: Upgrade.METABOLIC_BOOST,
        UnitType.HYDRALISK: Upgrade.MUSCULAR_AUGMENTS,
        UnitType.ULTRALISK: Upgrade.ANABOLIC_SYNTHESIS,
        UnitType.ZEALOT: Upgrade.LEG_ENHANCEMENTS,
        UnitType.SHUTTLE: Upgrade.GRAVITIC_DRIVE,
        UnitType.OBSERVER: Upgrade.GRAVITIC_BOOSTERS,
        UnitType.SCOUT: Upgrade.GRAVITIC_THRUSTERS,
    },
)
SIGHT_UPGRADE = _by_id(
    units.COUNT,
    Upgrade.NONE,
    {
        UnitType.GHOST: Upgrade.OCULAR_IMPLANTS,
        UnitType.OVERLORD: Upgrade.ANTENNAE,
        UnitType.OBSERVER: Upgrade.SENSOR_ARRAY,
        UnitType.SCOUT: Upgrade.APIAL_SENSORS,
    },
)
ENERGY_UPGRADE = _by_id(
    units.COUNT,
    Upgrade.NONE,
    {
        UnitType.ARBITER: Upgrade.KHAYDARIN_CORE,
        UnitType.CORSAIR: Upgrade.ARGUS_JEWEL,
        UnitType.DARK_ARCHON: Upgrade.ARGUS_TALISMAN,
        UnitType.HIGH_TEMPLAR: Upgrade.KHAYDARIN_AMULET,
        UnitType.GHOST: Upgrade.MOEBIUS_REACTOR,
        UnitType.BATTLECRUISER: Upgrade.COLOSSUS_REACTOR,
        UnitType.SCIENCE_VESSEL: Upgrade.TITAN_REACTOR,
        UnitType.WRAITH: Upgrade.APOLLO_REACTOR,
        UnitType.MEDIC: Upgrade.CADUCEUS_REACTOR,
        UnitType.DEFILER: Upgrade.METASYNAPTIC_NODE,
        UnitType.QUEEN: Upgrade.GAMETE_MEIOSIS,
    },
)


@subroutine
def weapon_damage(weapon: int, levels: Levels) -> int:
    """The damage of one projectile, before armour."""
    return int(weapons.DAMAGE[weapon] + weapons.BONUS[weapon] * levels[weapons.UPGRADE[weapon]])


@subroutine
def range_px(weapon: int, levels: Levels) -> int:
    return int(weapons.RANGE_PX[weapon] + RANGE_BONUS_PX[weapon] * levels[RANGE_UPGRADE[weapon]])


@subroutine
def cooldown_frames(weapon: int, levels: Levels) -> int:
    frames = int(weapons.COOLDOWN_FRAMES[weapon])
    if weapon == Weapon.CLAWS and levels[Upgrade.ADRENAL_GLANDS.value]:
        return max(5, frames // 2)
    return frames


@subroutine
def armor(kind: int, levels: Levels) -> int:
    plated = kind == UnitType.ULTRALISK and levels[Upgrade.CHITINOUS_PLATING.value] > 0
    bonus = 2 if plated or kind == UnitType.HERO_TORRASQUE else 0
    return int(units.ARMOR[kind] + levels[units.ARMOR_UPGRADE[kind]] + bonus)


@subroutine
def speed(kind: int, levels: Levels) -> float:
    """Top speed in pixels a frame."""
    base = float(units.SPEED[kind])
    if not levels[SPEED_UPGRADE[kind]]:
        return base
    return max(base + 427 / 256 if kind == UnitType.SCOUT else base * 1.5, 853 / 256)


@subroutine
def sight_px(kind: int, levels: Levels) -> int:
    return 352 if levels[SIGHT_UPGRADE[kind]] else int(units.SIGHT_PX[kind])


@subroutine
def max_energy(kind: int, levels: Levels) -> int:
    return int(units.MAX_ENERGY[kind] + 50 * levels[ENERGY_UPGRADE[kind]])


@subroutine
def hit(
    damage: float, damage_type: int, size: int, armor: int, shields: float, shield_armor: int
) -> tuple[float, float]:
    """The shields and the hit points that one projectile takes.

    Shields take full damage whatever the target's size. What passes them meets the armour first and
    the size factor second.
    """
    pierces = damage_type == DamageType.IGNORE_ARMOR
    absorbed = 0.0
    if shields >= 1:
        if not pierces:
            damage = max(damage - shield_armor, MIN_DAMAGE)
        absorbed = min(damage, shields)
        damage -= absorbed
    if not pierces:
        damage = max(damage - armor, 0.0)
    damage *= float(SIZE_FACTOR[damage_type, size])
    return absorbed, damage if absorbed > 0 else max(damage, MIN_DAMAGE)


@subroutine
def edge_distance_px(kind_a: int, xa: float, ya: float, kind_b: int, xb: float, yb: float) -> float:
    """The gap between two units' boxes, which is what weapon ranges are measured over."""
    dx = max(
        xb - units.LEFT_PX[kind_b] - xa - units.RIGHT_PX[kind_a] - 1,
        xa - units.LEFT_PX[kind_a] - xb - units.RIGHT_PX[kind_b] - 1,
        0,
    )
    dy = max(
        yb - units.UP_PX[kind_b] - ya - units.DOWN_PX[kind_a] - 1,
        ya - units.UP_PX[kind_a] - yb - units.DOWN_PX[kind_b] - 1,
        0,
    )
    return math.sqrt(dx * dx + dy * dy)
