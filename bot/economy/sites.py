"""Where a building may stand without sealing anything in or blocking mining or a base."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from bot.economy.room import Room, Solids, obstacles_around
from bot.rules import TILE_PX, Point, UnitType, units
from bot.runtime.arrays import BoolGrid, FloatGrid, Ints
from bot.runtime.kernels import kernel, subroutine
from bot.terrain import Base, Body
from bot.world import Units, World

Footprint = tuple[int, Point]
"""A building's type and its top-left tile."""

NEEDS_EXIT = units.type_mask(UnitType.GATEWAY, UnitType.ROBOTICS_FACILITY, UnitType.NEXUS)
"""Units step out below these."""
_POWER_REACH_TILES = np.array([8, 8, 7, 6, 3], np.int32)
"""How far a pylon's field reaches sideways, by tiles above or below its centre."""
_CHOKE_CLEARANCE_PX = 56
_NARROW_CHOKE_PX = 8 * TILE_PX
_NARROW_PATH_COST = 2.0
_SQUEEZE_COST = 4.0
_BEHIND_WALL_TILES = 9
_DETOUR_TILES = 7
_MAX_SQUEEZES = 40
_SOLID = units.IS_BUILDING | units.IS_MINERAL


def center_px(kind: int, tile: Point) -> Point:
    return (
        tile[0] * TILE_PX + int(units.TILES_WIDE[kind]) * TILE_PX // 2,
        tile[1] * TILE_PX + int(units.TILES_HIGH[kind]) * TILE_PX // 2,
    )


def tile_under(kind: int, at_px: Point) -> Point:
    half_x, half_y = center_px(kind, (0, 0))
    return (at_px[0] - half_x) // TILE_PX, (at_px[1] - half_y) // TILE_PX


def solids(world: World, planned: Iterable[Footprint]) -> Solids:
    """All that stands on the ground for good, or is about to."""
    group = (world.buildings + world.enemy_buildings + world.neutrals.that(_SOLID)).on_ground
    rows = np.array([(kind, *center_px(kind, tile)) for kind, tile in planned], np.int32)
    kinds, xs, ys = rows.reshape(-1, 3).T
    return np.append(group.type, kinds), np.append(group.x, xs), np.append(group.y, ys)


class Sites:
    def __init__(self, world: World) -> None:
        self._world = world
        width, height = world.size_tiles
        self._walkable = world.game.map.walkable.reshape(width, 4, height, 4).all(axis=(1, 3))
        self._for_mining = np.zeros(world.size_tiles, np.bool_)
        self._for_walking = np.zeros(world.size_tiles, np.bool_)
        self._in_choke = np.zeros(world.size_tiles, np.bool_)
        self._room = Room(world)
        for base in world.terrain.bases:
            self._reserve_base(base)
        self._reserve_lanes()

    def crowding(
        self, kind: int, planned: Iterable[Footprint], walls: bool = False, squeeze: bool = False
    ) -> FloatGrid:
        """By top-left tile: infinite where the building may not go, and else a small cost.

        A wall's pieces may stand in lanes and close gaps, so their caller must check for a way out.
        `squeeze` adds the tight sites for cannons at the natural, which are slow to find.
        """
        world, standing = self._world, solids(self._world, planned)
        taken, exits = self._taken(standing)
        free = world.game.map.buildable & ~(taken | exits | self._for_mining | world.creep)
        allowed = np.ones(world.size_tiles, np.bool_)
        if units.NEEDS_PSI[kind]:
            allowed = self.powered(kind, self.pylons())
        cost = np.full(world.size_tiles, np.inf, np.float32)
        passable = self._walkable & ~taken
        _rate_sites(
            kind, allowed, free if walls else free & ~self._for_walking, passable, walls, cost
        )
        if not walls:
            self._room.furnish(standing)
            self._room.forbid_cuts(kind, cost)
            if kind == UnitType.PHOTON_CANNON and squeeze:
                self._squeeze_in_cannons(allowed, free & ~self._in_choke, cost)
        return cost

    def pylons(self) -> Units:
        return self._world.buildings.of(UnitType.PYLON)

    def powered(self, kind: int, pylons: Units) -> BoolGrid:
        """The top-left tiles at which these pylons power such a building."""
        grid = np.zeros(self._world.size_tiles, np.bool_)
        _stamp_power(kind, pylons.x, pylons.y, grid)
        return grid

    def dark_room(self) -> FloatGrid:
        """By tile: how many free, unpowered tiles a pylon there would light."""
        taken, _ = self._taken(solids(self._world, ()))
        dark = self._world.game.map.buildable & ~(taken | self._for_mining | self._for_walking)
        dark &= ~self.powered(UnitType.PYLON, self.pylons())
        sums = np.pad(dark, ((7, 6), (5, 4))).cumsum(0, np.float32).cumsum(1)
        return sums[13:, 9:] - sums[:-13, 9:] - sums[13:, :-9] + sums[:-13, :-9]

    def _squeeze_in_cannons(self, powered: BoolGrid, free: BoolGrid, cost: FloatGrid) -> None:
        """A natural is too small for the usual margins, so any site with a way round will do."""
        home, kind = self._world.home, UnitType.PHOTON_CANNON
        if not (home.front and home.natural):
            return
        fits = powered & np.isinf(cost)
        fits[:-1, :-1] &= free[:-1, :-1] & free[1:, :-1] & free[:-1, 1:] & free[1:, 1:]
        tiles = np.argwhere(fits[:-1, :-1])
        middle = np.add(home.front.center_px, home.natural.center_px) / (2 * TILE_PX)
        distances = np.hypot(*(tiles + 1 - middle).T)
        count = min((distances < _BEHIND_WALL_TILES).sum(), _MAX_SQUEEZES)
        for x, y in tiles[distances.argsort(kind="stable")[:count]].tolist():
            if self._room.has_way_round(kind, center_px(kind, (x, y)), _DETOUR_TILES):
                cost[x, y] = _SQUEEZE_COST

    def _taken(self, standing: Solids) -> tuple[BoolGrid, BoolGrid]:
        taken, exits = (np.zeros(self._world.size_tiles, np.bool_) for _ in range(2))
        _stamp_footprints(*standing, taken, exits)
        return taken, exits

    def _reserve_base(self, base: Base) -> None:
        x, y = base.depot_tile
        self._for_mining[x : x + 4, y : y + 4] = True
        neutrals = self._world.game.map.neutrals
        for resource in neutrals[np.isin(neutrals["id"], [*base.mineral_ids, *base.geyser_ids])]:
            at = (int(resource["x"]), int(resource["y"]))
            _reserve_line(self._for_mining, base.center_px, at, 36)

    def _reserve_lanes(self) -> None:
        world, home = self._world, self._world.home
        for choke in world.terrain.chokes:
            if choke.width_px < _NARROW_CHOKE_PX:
                _reserve_line(self._in_choke, *choke.ends_px, _CHOKE_CLEARANCE_PX)
        self._for_walking |= self._in_choke
        for base in world.terrain.bases:
            if home.main and (base.is_start or base is home.natural):
                for step in world.paths.to_base(home.main, Body.LARGE).path(base.center_px):
                    if math.dist(step, home.center_px) > 7 * TILE_PX:
                        _reserve_line(self._for_walking, step, step, 20)


def _reserve_line(grid: NDArray[np.bool_], start: Point, end: Point, margin_px: int) -> None:
    steps = int(math.dist(start, end)) // 16 + 1
    for step in range(steps + 1):
        x, y = (a + (b - a) * step // steps for a, b in zip(start, end, strict=True))
        xs, ys = (slice(max(c - margin_px, 0) // 32, (c + margin_px) // 32 + 1) for c in (x, y))
        grid[xs, ys] = True


@kernel
def _stamp_footprints(kinds: Ints, xs: Ints, ys: Ints, taken: BoolGrid, exits: BoolGrid) -> None:
    for i in range(len(kinds)):
        wide, high = units.TILES_WIDE[kinds[i]], units.TILES_HIGH[kinds[i]]
        left, top = (xs[i] - wide * 16) // TILE_PX, (ys[i] - high * 16) // TILE_PX
        for x in range(max(left, 0), min(left + wide, taken.shape[0])):
            for y in range(max(top, 0), min(top + high, taken.shape[1])):
                taken[x, y] = True
            if NEEDS_EXIT[kinds[i]] and 0 <= top + high < taken.shape[1]:
                exits[x, top + high] = True


@kernel
def _stamp_power(kind: int, xs: Ints, ys: Ints, grid: BoolGrid) -> None:
    for i in range(len(xs)):
        for x in range(max(xs[i] // 32 - 11, 0), min(xs[i] // 32 + 9, grid.shape[0])):
            for y in range(max(ys[i] // 32 - 8, 0), min(ys[i] // 32 + 6, grid.shape[1])):
                dx = abs(x * TILE_PX + units.TILES_WIDE[kind] * 16 - xs[i]) // TILE_PX
                dy = abs(y * TILE_PX + units.TILES_HIGH[kind] * 16 - ys[i]) // TILE_PX
                if dy < len(_POWER_REACH_TILES) and dx < _POWER_REACH_TILES[dy]:
                    grid[x, y] = True


@kernel
def _rate_sites(
    kind: int, allowed: BoolGrid, free: BoolGrid, passable: BoolGrid, walls: bool, cost: FloatGrid
) -> None:
    wide, high = units.TILES_WIDE[kind], units.TILES_HIGH[kind]
    for x in range(free.shape[0] - wide + 1):
        for y in range(free.shape[1] - high - 1):
            if not (allowed[x, y] and _all(free, x, y, wide, high)):
                continue
            if NEEDS_EXIT[kind] and not _all(passable, x, y + high, wide, 1):
                continue
            if walls or obstacles_around(passable, x - 1, y - 1, x + wide, y + high) <= 1:
                narrows = obstacles_around(passable, x - 2, y - 2, x + wide + 1, y + high + 1) > 1
                cost[x, y] = _NARROW_PATH_COST * narrows


@subroutine
def _all(grid: BoolGrid, left: int, top: int, wide: int, high: int) -> bool:
    for x in range(left, left + wide):
        for y in range(top, top + high):
            if not grid[x, y]:
                return False
    return True
