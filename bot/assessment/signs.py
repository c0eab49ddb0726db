"""What the enemy's units and buildings give away about its plan."""

import enum
from collections.abc import Callable
from typing import NamedTuple

from bot.rules import TILE_PX, UnitType, units
from bot.terrain import Base
from bot.world.query import Units
from bot.world.world import World

EARLY_FRAMES = 6000
_SPIRE_FRAME = 7000
_STARTING_WORKERS = 4
_IS_BASIC = units.type_mask(UnitType.ZEALOT, UnitType.ZERGLING, UnitType.MARINE)
_PROXY_SHARE = 0.6  # of the way from us to the nearest other start
_CLOAKERS: tuple[UnitType, ...] = (
    UnitType.DARK_TEMPLAR,
    UnitType.LURKER,
    UnitType.LURKER_EGG,
    UnitType.WRAITH,
)
_CLOAKERS += (UnitType.GHOST, UnitType.ARBITER, UnitType.SPIDER_MINE, UnitType.TEMPLAR_ARCHIVES)
_AIR: tuple[UnitType, ...] = (
    UnitType.SPIRE,
    UnitType.GREATER_SPIRE,
    UnitType.MUTALISK,
    UnitType.GUARDIAN,
)
_AIR += (UnitType.WRAITH, UnitType.BATTLECRUISER, UnitType.SCOUT, UnitType.CARRIER)
_AIR += (UnitType.FLEET_BEACON,)


class Sign(enum.Enum):
    """What the enemy has given away. `CustomSign` adds to these."""

    WORKER_RUSH = enum.auto()
    EARLY_POOL = enum.auto()
    PROXY = enum.auto()
    MELEE_RUSH = enum.auto()
    CANNON_RUSH = enum.auto()
    BUNKER_RUSH = enum.auto()
    GAS_STEAL = enum.auto()
    FAST_EXPANSION = enum.auto()
    CLOAK = enum.auto()
    AIR = enum.auto()


SignTest = Callable[[World, Base | None], bool]
"""Takes the world and the enemy's main, if it has been found."""


class CustomSign(NamedTuple):
    """A sign for `Assessment.watch`. Its test runs once a second, until it first holds."""

    name: str
    test: SignTest


RUSHES = frozenset({Sign.WORKER_RUSH, Sign.EARLY_POOL, Sign.PROXY, Sign.MELEE_RUSH})


def near_home(world: World, group: Units, radius_tiles: int = 14) -> Units:
    """Those in our main, or near its depot or the natural's."""
    home = world.home
    near = group.distances_to(home.center_px) < radius_tiles * TILE_PX
    if home.main:
        areas = world.terrain.nearest_area_tiles[group.x // TILE_PX, group.y // TILE_PX]
        near |= areas == home.main.area
    if home.natural:
        near |= group.distances_to(home.natural.center_px) < radius_tiles * TILE_PX
    return group.where(near)


def _worker_rush(world: World, main: Base | None) -> bool:
    """A few that follow our scout home to a grown base are none."""
    workers = near_home(world, world.enemies.that(units.IS_WORKER), 20)
    return len(workers) >= max(3, len(world.workers) / 4)


def _early_pool(world: World, main: Base | None) -> bool:
    """A nine-pool or faster: its pool is finished by about frame 2,750."""
    known = world.remembered_enemies
    for pool in known.of(UnitType.SPAWNING_POOL):
        built = 1.0 if pool.completed else pool.hp / units.MAX_HP[pool.type]
        if pool.last_seen + (1 - built) * units.BUILD_FRAMES[pool.type] < 2850:
            return True
    lings = known.of(UnitType.ZERGLING)
    return bool(lings) and (world.frame < 3300 or (world.frame < 4200 and len(lings) >= 6))


def _proxy(world: World, main: Base | None) -> bool:
    if not world.home.main:
        return False
    makers = world.enemies.of(UnitType.GATEWAY, UnitType.BARRACKS, UnitType.FACTORY).on_ground
    starts = [b for b in world.terrain.bases if b.is_start and b is not world.home.main]
    if makers and starts:
        from_starts = [makers.distances_to(start.center_px) for start in starts]
        to_us = makers.distances_to(world.home.center_px)
        if any(
            all(far[i] > _PROXY_SHARE * to_us[i] for far in from_starts) for i in range(len(makers))
        ):
            return True
    # A main that we have had a good look at is growing, but holds nothing that makes soldiers.
    depots = world.enemies.of(UnitType.NEXUS, UnitType.COMMAND_CENTER)
    return (
        main is not None
        and len(depots) == 1
        and len(world.remembered_enemies.of(UnitType.PROBE, UnitType.SCV)) > _STARTING_WORKERS
        and not makers
        and not world.enemies.of(UnitType.FORGE)
        and 2600 < world.frame < 4000
        and _seen_share(world, main) > 0.8
        and (world.home.natural is None or _natural_checked(world, main))
    )


def _seen_share(world: World, base: Base) -> float:
    return float((world.seen_frame[world.terrain.area_tiles == base.area] > 1800).mean())


def _natural_checked(world: World, main: Base) -> bool:
    natural = world.terrain.natural_of(main)
    return natural is None or world.last_seen_at(natural.center_px) > 2400


def _melee_rush(world: World, main: Base | None) -> bool:
    known = world.remembered_enemies
    makers = len(known.of(UnitType.GATEWAY, UnitType.BARRACKS))
    gas = known.that(units.IS_REFINERY) or known.of(UnitType.CYBERNETICS_CORE, UnitType.FACTORY)
    if world.frame < 4000 and makers >= 2 and not gas:
        return True
    rushers = known.that(_IS_BASIC)
    if world.frame < 4800 and len(near_home(world, rushers.of(UnitType.ZEALOT))) >= 2:
        return True
    shown = rushers.value + int((world.killed * _IS_BASIC) @ units.VALUE)
    return shown >= 300 + max(world.frame - 4800, 0) / 6


def _cannon_rush(world: World, main: Base | None) -> bool:
    planted = world.enemies.of(UnitType.PHOTON_CANNON, UnitType.PYLON, UnitType.FORGE)
    return bool(near_home(world, planted))


def _bunker_rush(world: World, main: Base | None) -> bool:
    return bool(near_home(world, world.enemies.of(UnitType.BUNKER)))


def _gas_steal(world: World, main: Base | None) -> bool:
    return bool(world.enemies.that(units.IS_REFINERY).near(world.home.center_px, 10 * TILE_PX))


def _fast_expansion(world: World, main: Base | None) -> bool:
    """A second base, or the cannons that come before it."""
    natural = world.terrain.natural_of(main) if main else None
    cannons = world.enemies.of(UnitType.PHOTON_CANNON)
    walled = natural is not None and bool(cannons.near(natural.center_px, 14 * TILE_PX))
    return walled or any(not base.is_start for base in world.enemy_bases)


def _cloak(world: World, main: Base | None) -> bool:
    known = world.remembered_enemies
    early_citadel = world.frame < 8000 and known.of(UnitType.CITADEL_OF_ADUN)
    lurker_tech = known.of(UnitType.HYDRALISK_DEN) and known.of(UnitType.LAIR)
    return bool(known.of(*_CLOAKERS) or early_citadel or lurker_tech)


def _air(world: World, main: Base | None) -> bool:
    """A Zerg that shows no hydralisks when it could have a spire is taken to have one."""
    known = world.remembered_enemies
    on_the_ground = known.of(UnitType.HYDRALISK, UnitType.HYDRALISK_DEN, UnitType.LURKER)
    zerg = known.of(UnitType.HATCHERY, UnitType.LAIR, UnitType.EXTRACTOR, UnitType.SUNKEN_COLONY)
    could_have = world.frame > _SPIRE_FRAME and zerg and not _lacks_gas(world, main)
    return shows_air(world) or bool(could_have and not on_the_ground)


def shows_air(world: World) -> bool:
    """Whether the sign of flyers is more than a guess."""
    return bool(world.remembered_enemies.of(*_AIR))


def _lacks_gas(world: World, main: Base | None) -> bool:
    """Their main is still a hatchery with no extractor, as seen too lately for a spire since."""
    known, since = world.remembered_enemies, world.frame - units.BUILD_FRAMES[UnitType.LAIR]
    if main is None or known.of(UnitType.EXTRACTOR, UnitType.LAIR, UnitType.HIVE):
        return False
    return bool(known.of(UnitType.HATCHERY).seen_since(since).near(main.center_px, TILE_PX))


TESTS: dict[Sign, SignTest] = {
    Sign.WORKER_RUSH: _worker_rush,
    Sign.EARLY_POOL: _early_pool,
    Sign.PROXY: _proxy,
    Sign.MELEE_RUSH: _melee_rush,
    Sign.CANNON_RUSH: _cannon_rush,
    Sign.BUNKER_RUSH: _bunker_rush,
    Sign.GAS_STEAL: _gas_steal,
    Sign.FAST_EXPANSION: _fast_expansion,
    Sign.CLOAK: _cloak,
    Sign.AIR: _air,
}
LAST_FRAME: dict[Sign | CustomSign, int] = {
    sign: EARLY_FRAMES for sign in Sign if sign not in (Sign.GAS_STEAL, Sign.CLOAK, Sign.AIR)
}
"""After which a sign of an opening is no longer looked for."""
