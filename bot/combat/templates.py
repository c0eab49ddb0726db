"""Each unit type as the fight model sees it, before upgrades: one `Body` with two `Gun`s."""

from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from numba import from_dtype, types
from numpy.typing import NDArray

from bot.rules import TILE_PX, Explosion, UnitType, Weapon, units, weapons
from bot.runtime.records import Record, Records, dtype_of


class Blast(IntEnum):
    """What a shot hits besides its target."""

    NONE = 0
    ENEMIES = 1
    EVERYONE = 2
    AIR = 3
    FLAMES = 4
    SPINES = 5
    BOUNCE = 6
    STORM = 7


class Gun(Record):
    range_px: float
    min_range_px: float
    damage: float
    cooldown_frames: float
    frames_per_px: float
    inner_px: float
    median_px: float
    outer_px: float
    short_px: float
    weapon: int
    hits: int
    damage_type: int
    blast: int
    can_miss: bool


class Body(Record):
    """A unit in a simulated fight. What a search for a target reads comes first, for the cache."""

    x: float
    y: float
    half_width: float
    half_height: float
    hp: float
    flyer: bool
    hidden: bool
    sheltered: bool
    shoots_ground: bool
    shoots_air: bool
    worker: bool
    building: bool
    hovers: bool
    priority: int
    kind: int
    size: int
    armor: int
    shield_armor: int
    ammo: int
    height: int
    shields: float
    max_hp: float
    max_shields: float
    energy: float
    cost: float
    speed: float
    seek_px: float
    detection_px: float
    hp_per_frame: float
    windup_frames: float
    ready_frame: float
    look_frame: float
    still_frame: float
    shot_frame: float
    stormed_frame: float
    tended_frame: float
    swarm_left_px: float
    goal_x: float
    goal_y: float
    march_x: float
    march_y: float
    glide_px: float
    glide_left_px: float
    side: int
    target: int
    attacker: int
    shot_target: int
    host: int
    hand: int
    active: bool
    alive: bool
    solid: bool
    cloaked: bool
    burrowed: bool
    suicidal: bool
    heals: bool
    moving: bool
    marching: bool
    ordered: bool
    ground: Gun
    air: Gun


BODY = dtype_of(Body)
Bodies = Annotated[Records[Body], types.Array(from_dtype(BODY), 1, "C")]

NOBODY = -1
ENDLESS_AMMO = 1 << 30
MELEE_PX = 32
STORM_ENERGY = 75
STORM_TICKS = 5  # of eight: the victims walk out

_REAVERS = (UnitType.REAVER, UnitType.HERO_WARBRINGER)
IS_REAVER = units.type_mask(*_REAVERS)
IS_CARRIER = units.type_mask(UnitType.CARRIER, UnitType.HERO_GANTRITHOR)
IS_UNBORN = units.type_mask(UnitType.LARVA, UnitType.EGG, UnitType.LURKER_EGG, UnitType.COCOON)
IS_ABSENT = units.IS_INVINCIBLE | (units.MAX_HP == 0)
"""Spells, turrets, scarabs and the like, which take no part."""

_BUILDING_DETECTION_PX = 7 * TILE_PX
_LAUNCH_RANGE_PX = 8 * TILE_PX
_BORROWED: dict[int, tuple[int, int]] = {
    **dict.fromkeys(_REAVERS, (Weapon.SCARAB, Weapon.NONE)),
    UnitType.HIGH_TEMPLAR: (Weapon.PSIONIC_STORM, Weapon.PSIONIC_STORM),
    # Carriers only aim with these: their interceptors fire.
    UnitType.CARRIER: (Weapon.PULSE_CANNON, Weapon.PULSE_CANNON),
    UnitType.HERO_GANTRITHOR: (Weapon.PULSE_CANNON, Weapon.PULSE_CANNON),
}
_BLASTS = {
    Explosion.ENEMY_SPLASH: Blast.ENEMIES,
    Explosion.RADIAL_SPLASH: Blast.EVERYONE,
    Explosion.AIR_SPLASH: Blast.AIR,
}
_MISSILE = {"frames_per_px": 1 / 16}
_QUIRKS: dict[int, dict[str, float]] = {
    # What the engine's code and animation scripts decide, and its tables do not show.
    Weapon.SCARAB: {
        "range_px": _LAUNCH_RANGE_PX,
        "cooldown_frames": 60,
        "frames_per_px": 1 / 10,
        "short_px": 20,  # it bursts before the target's centre
        "can_miss": False,
    },
    Weapon.PULSE_CANNON: {"cooldown_frames": 37},
    Weapon.PSIONIC_STORM: {"blast": Blast.STORM, "hits": STORM_TICKS, "can_miss": False},
    Weapon.FLAME_THROWER: {"blast": Blast.FLAMES, "hits": 2},
    Weapon.SUBTERRANEAN_SPINES: {"blast": Blast.SPINES, "can_miss": False, **_MISSILE},
    Weapon.GLAVE_WURM: {"blast": Blast.BOUNCE, **_MISSILE},
    Weapon.PHASE_DISRUPTOR: _MISSILE,
    Weapon.PHASE_DISRUPTOR_CANNON: _MISSILE,
    Weapon.STS_PHOTON_CANNON: _MISSILE,
    Weapon.STA_PHOTON_CANNON: _MISSILE,
    Weapon.ANTI_MATTER_MISSILES: _MISSILE,
    Weapon.FRAGMENTATION_GRENADE: _MISSILE,
    Weapon.HELLFIRE_MISSILE_PACK: _MISSILE,
    Weapon.GEMINI_MISSILES: _MISSILE,
    Weapon.LONGBOLT_MISSILE: _MISSILE,
    Weapon.HALO_ROCKETS: _MISSILE,
    Weapon.ATS_LASER_BATTERY: _MISSILE,
    Weapon.ATA_LASER_BATTERY: _MISSILE,
    Weapon.ACID_SPORE: _MISSILE,
    Weapon.SEEKER_SPORES: _MISSILE,
    Weapon.CORROSIVE_ACID: _MISSILE,
}
_WINDUP_FRAMES: dict[int, int] = {  # from the start of an attack to the shot; otherwise 2
    UnitType.DRAGOON: 6,
    UnitType.ZEALOT: 4,
    UnitType.DARK_TEMPLAR: 5,
    UnitType.ARCHON: 5,
    UnitType.HIGH_TEMPLAR: 12,
    UnitType.PHOTON_CANNON: 4,
    UnitType.REAVER: 12,
    UnitType.ULTRALISK: 6,
    UnitType.SUNKEN_COLONY: 16,
}
HOVERS = units.IS_WORKER | units.type_mask(UnitType.VULTURE, UnitType.ARCHON, UnitType.DARK_ARCHON)
"""It sets off no spider mine."""
_SUICIDAL = units.type_mask(UnitType.SCOURGE, UnitType.SPIDER_MINE, UnitType.INFESTED_TERRAN)
_FREE = units.type_mask(UnitType.PYLON, UnitType.INTERCEPTOR) | IS_ABSENT


def _arm(gun: Any, weapon: int, volleys: int, worker: bool) -> None:
    gun["weapon"] = weapon
    if weapon >= Weapon.NONE:
        return
    gun["range_px"] = weapons.RANGE_PX[weapon]
    gun["min_range_px"] = weapons.MIN_RANGE_PX[weapon]
    gun["cooldown_frames"] = weapons.COOLDOWN_FRAMES[weapon]
    gun["inner_px"] = weapons.INNER_SPLASH_PX[weapon]
    gun["median_px"] = weapons.MEDIAN_SPLASH_PX[weapon]
    gun["outer_px"] = weapons.OUTER_SPLASH_PX[weapon]
    gun["hits"] = weapons.FACTOR[weapon] * max(volleys, 1)
    gun["damage_type"] = weapons.DAMAGE_TYPE[weapon]
    gun["blast"] = _BLASTS.get(weapons.EXPLOSION[weapon], Blast.NONE)
    gun["can_miss"] = worker or weapons.RANGE_PX[weapon] > MELEE_PX
    for field, value in _QUIRKS.get(weapon, {}).items():
        gun[field] = value


def _templates() -> NDArray[np.void]:
    table = np.zeros(units.COUNT, BODY)
    for kind in range(units.COUNT):
        ground, air = _BORROWED.get(kind, (units.GROUND_WEAPON[kind], units.AIR_WEAPON[kind]))
        _arm(table["ground"][kind], ground, units.GROUND_HITS[kind], units.IS_WORKER[kind])
        _arm(table["air"][kind], air, units.AIR_HITS[kind], False)
        table["windup_frames"][kind] = _WINDUP_FRAMES.get(kind, 2)
    for gun in ("ground", "air"):
        table[gun]["range_px"][IS_CARRIER] = _LAUNCH_RANGE_PX
        table[f"shoots_{gun}"] = (table[gun]["hits"] > 0) & ~IS_ABSENT
    table["kind"] = np.arange(units.COUNT)
    table["half_width"], table["half_height"] = units.WIDTH_PX / 2, units.HEIGHT_PX / 2
    table["max_hp"], table["max_shields"] = np.maximum(units.MAX_HP, 1), units.MAX_SHIELDS
    table["size"], table["seek_px"] = units.SIZE, units.SEEK_PX
    table["flyer"], table["building"] = units.IS_FLYER, units.IS_BUILDING
    table["worker"], table["hovers"], table["suicidal"] = units.IS_WORKER, HOVERS, _SUICIDAL
    table["glide_px"] = units.IS_FLYER * units.HALT_DISTANCE / 256
    table["cost"] = units.VALUE * ~_FREE
    table["hp_per_frame"] = units.REGENERATES * 4 / 256
    table["detection_px"] = units.IS_DETECTOR * np.where(
        units.IS_BUILDING, _BUILDING_DETECTION_PX, units.SIGHT_PX
    )
    # The engine's order among targets that cannot shoot back; the lowest goes first.
    armed = table["shoots_ground"] | table["shoots_air"]
    table["priority"] = np.select([IS_UNBORN, armed, units.CAN_MOVE], [5, 2, 3], 4)
    table["ammo"] = ENDLESS_AMMO
    table["tended_frame"] = -1
    for field in ("target", "attacker", "shot_target", "host"):
        table[field] = NOBODY
    return table


TEMPLATES: Any = _templates()
