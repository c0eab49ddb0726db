"""Where a building may stand without sealing anything in or blocking mining or a base."""

import math
from collections.abc import Iterable

import numpy as np

from bot.economy.room import Room, Solids, is_cut_by, obstacles_around
from bot.rules import TILE_PX, Point, Race, UnitType, races, units
from bot.runtime.arrays import BoolGrid, FloatGrid, Floats, Ints
from bot.runtime.kernels import kernel, subroutine
from bot.terrain import Body, Terrain
from bot.terrain.bases import DEPOT_TILES, RESOURCE_GAP_TILES
from bot.world import Units, World

Footprint = tuple[int, Point]
"""A building's type and its top-left tile."""

_WALKS = units.CAN_MOVE & ~units.IS_FLYER & ~units.IS_BUILDING
NEEDS_EXIT = units.IS_DEPOT | (units.IS_BUILDING & units.type_mask(*units.BUILDER[_WALKS].tolist()))
"""Units step out below these."""
_POWER_REACH_TILES = np.array([8, 8, 7, 6, 3], np.int32)
"""How far a pylon's field reaches sideways, by tiles above or below its centre."""
_CHOKE_CLEARANCE_PX = 56
_NARROW_CHOKE_PX = 8 * TILE_PX
_NARROW_PATH_PX = 2.0 * TILE_PX
"""What a site costs that leaves a narrow path beside it."""
_SQUEEZE_PX = 4.0 * TILE_PX
_DETOUR_TILES = 7
_MOST_SQUEEZES = 24
_SOLID = units.IS_BUILDING | units.IS_MINERAL
_RESOURCE = units.IS_MINERAL | units.IS_REFINERY | units.type_mask(UnitType.VESPENE_GEYSER)
_SPAN_TILES = np.where(races.TAKES_ADDON, races.ADDON_OFFSET_TILES[0] + 2, units.TILES_WIDE)
"""A building's width with its add-on."""
_HALF_PX = (np.stack([units.TILES_WIDE, units.TILES_HIGH], axis=1) * TILE_PX // 2).tolist()


def center_px(kind: int, tile: Point) -> Point:
    half_x, half_y = _HALF_PX[kind]
    return tile[0] * TILE_PX + half_x, tile[1] * TILE_PX + half_y


def tile_under(kind: int, at_px: Point) -> Point:
    half_x, half_y = _HALF_PX[kind]
    return (at_px[0] - half_x) // TILE_PX, (at_px[1] - half_y) // TILE_PX


def tiles_of(kind: int, tile: Point) -> tuple[slice, slice]:
    """What a building covers, as an index into a grid."""
    x, y = tile
    return slice(x, x + units.TILES_WIDE[kind]), slice(y, y + units.TILES_HIGH[kind])


def addon_tile(tile: Point) -> Point:
    return tile[0] + races.ADDON_OFFSET_TILES[0], tile[1] + races.ADDON_OFFSET_TILES[1]


def top_lefts(free: BoolGrid, kind: int) -> BoolGrid:
    """The top-left tiles at which such a building, with any add-on, is wholly on free tiles."""
    fits = np.zeros_like(free)
    _find_fits(kind, free, fits)
    return fits


def powered_by(xs: Ints, ys: Ints, kind: int, size_tiles: tuple[int, ...]) -> BoolGrid:
    """The top-left tiles at which pylons with these centres power such a building."""
    grid = np.zeros(size_tiles, np.bool_)
    _stamp_power(kind, xs, ys, grid)
    return grid


def kept_for_mining(terrain: Terrain) -> BoolGrid:
    """Each base's site, and its workers' ways."""
    grid, neutrals = np.zeros(terrain.map.size_tiles, np.bool_), terrain.map.neutrals
    places = {unit_id: (x, y) for unit_id, _, x, y, _ in neutrals.tolist()}
    for base in terrain.bases:
        x, y = base.depot_tile
        grid[x : x + DEPOT_TILES[0], y : y + DEPOT_TILES[1] + 1] = True
        for resource in (*base.mineral_ids, *base.geyser_ids):
            if resource in places:
                _stamp_line(*base.center_px, *places[resource], 36, grid)
    return grid


def solids(world: World, planned: Iterable[Footprint]) -> Solids:
    """All that stands on the ground for good, or is about to, and the room kept for add-ons."""
    ours = world.buildings.on_ground
    group = ours + (world.enemy_buildings + world.neutrals.that(_SOLID)).on_ground
    rows = [(kind, *center_px(kind, tile)) for kind, tile in planned]
    hosts = [(host.type, host.x, host.y) for host in ours.that(races.TAKES_ADDON)]
    dx, dy = races.ADDON_OFFSET_PX
    rows += [
        (races.LARGEST_ADDON, x + dx, y + dy) for k, x, y in rows + hosts if races.TAKES_ADDON[k]
    ]
    kinds, xs, ys = np.array(rows, np.int32).reshape(-1, 3).T
    return np.append(group.type, kinds), np.append(group.x, xs), np.append(group.y, ys)


class Sites:
    def __init__(self, world: World) -> None:
        self._world = world
        width, height = world.size_tiles
        self._walkable = world.game.map.walkable.reshape(width, 4, height, 4).all(axis=(1, 3))
        self._never = ~world.game.map.buildable | kept_for_mining(world.terrain)
        self._for_walking = np.zeros(world.size_tiles, np.bool_)
        self._room = Room(world)
        if races.TAKES_ADDON[world.types.depot]:
            for base in world.terrain.bases:
                self._never[tiles_of(races.LARGEST_ADDON, addon_tile(base.depot_tile))] = True
        self._reserve_ways()

    def survey(self, planned: Iterable[Footprint], allowed: BoolGrid) -> None:
        """Take stock of what stands, for the questions that follow. `allowed` is by tile."""
        self._standing = solids(self._world, planned)
        taken, exits = self._taken(self._standing)
        self._free = allowed & ~(taken | exits | self._never)
        self._passable = self._walkable & ~taken
        self._room.furnish(self._standing)

    def fits(self, kind: int, is_supported: bool = True, in_lanes: bool = False) -> BoolGrid:
        """The top-left tiles with room, and unless told otherwise the power or creep it needs."""
        world = self._world
        free = self._free if in_lanes else self._free & ~self._for_walking
        if units.RACE[kind] != Race.ZERG:
            free = free & ~world.creep
        elif units.NEEDS_CREEP[kind] and is_supported:
            free = free & world.creep
        if units.IS_DEPOT[kind]:
            free = free & ~self._near_resources()
        fits = top_lefts(free, kind)
        if units.NEEDS_PSI[kind] and is_supported:
            fits &= self.powered(kind, self.pylons())
        return fits

    def cheapest(
        self, kind: int, xs: Ints, ys: Ints, costs: Floats, may_squeeze: bool = False
    ) -> Point | None:
        """Of these top-left tiles, the cheapest that leaves a way closely round the building.

        With `may_squeeze`, one in a lane or with only a detour round it will do, at a price.
        """
        small, large = self._room.grids
        best, least = _cheapest(
            kind, xs, ys, costs, self._for_walking, self._passable, small, large
        )
        if may_squeeze:
            for i in costs.argsort(kind="stable")[:_MOST_SQUEEZES].tolist():
                if not costs[i] + _SQUEEZE_PX < least:
                    break
                tile = int(xs[i]), int(ys[i])
                if self._room.has_way_round(kind, center_px(kind, tile), _DETOUR_TILES):
                    return tile
        return (int(xs[best]), int(ys[best])) if best >= 0 else None

    def is_clear(self, kind: int, tile: Point, planned: list[Footprint]) -> bool:
        """Whether no building, present or planned, is in the way."""
        taken, _ = self._taken(solids(self._world, planned))
        return not taken[tiles_of(kind, tile)].any()

    def has_addon_room(self, tile: Point) -> bool:
        """For a building with this top-left tile."""
        world, ground = self._world, tiles_of(races.LARGEST_ADDON, addon_tile(tile))
        group = (world.buildings + world.enemy_buildings + world.neutrals.that(_SOLID)).on_ground
        taken, _ = self._taken((group.type, group.x, group.y))
        free = world.game.map.buildable[ground] & ~(taken[ground] | world.creep[ground])
        return int(free.sum()) == 4

    def keep_clear(self, points_px: list[Point]) -> None:
        for point in points_px:
            _stamp_line(*point, *point, 16, self._never)

    def pylons(self) -> Units:
        return self._world.buildings.of(races.POWER)

    def powered(self, kind: int, pylons: Units) -> BoolGrid:
        """The top-left tiles at which these pylons power such a building."""
        return powered_by(pylons.x, pylons.y, kind, self._world.size_tiles)

    def dark_room(self) -> FloatGrid:
        """By tile: how many free, unpowered tiles a pylon there would light."""
        lit = self.powered(races.POWER, self.pylons())
        return in_field(self._free & ~(self._for_walking | lit))

    def _near_resources(self) -> BoolGrid:
        grid = np.zeros(self._world.size_tiles, np.bool_)
        for kind, x, y in zip(*(column.tolist() for column in self._standing), strict=True):
            if _RESOURCE[kind]:
                xs, ys = tiles_of(kind, tile_under(kind, (x, y)))
                gap = RESOURCE_GAP_TILES
                grid[
                    max(xs.start - gap, 0) : xs.stop + gap, max(ys.start - gap, 0) : ys.stop + gap
                ] = True
        return grid

    def _taken(self, standing: Solids) -> tuple[BoolGrid, BoolGrid]:
        taken, exits = (np.zeros(self._world.size_tiles, np.bool_) for _ in range(2))
        _stamp_footprints(*standing, taken, exits)
        return taken, exits

    def _reserve_ways(self) -> None:
        world, home = self._world, self._world.home
        for choke in world.terrain.chokes:
            if choke.width_px < _NARROW_CHOKE_PX:
                start, end = choke.ends_px
                _stamp_line(*start, *end, _CHOKE_CLEARANCE_PX, self._never)
        for base in world.terrain.bases:
            if home.main and (base.is_start or base is home.natural):
                for step in world.paths.to_base(home.main, Body.LARGE).path(base.center_px):
                    if math.dist(step, home.center_px) > 7 * TILE_PX:
                        _stamp_line(*step, *step, 20, self._for_walking)


def in_field(grid: BoolGrid) -> FloatGrid:
    """By tile: how many of a grid's tiles lie well within the field of a pylon there."""
    sums = np.pad(grid, ((7, 6), (5, 4))).cumsum(0, np.float32).cumsum(1)
    return sums[13:, 9:] - sums[:-13, 9:] - sums[13:, :-9] + sums[:-13, :-9]


@kernel
def _stamp_line(x0: int, y0: int, x1: int, y1: int, margin_px: int, grid: BoolGrid) -> None:
    steps = int(math.hypot(x1 - x0, y1 - y0)) // 16 + 1
    for step in range(steps + 1):
        x, y = x0 + (x1 - x0) * step // steps, y0 + (y1 - y0) * step // steps
        for i in range(max(x - margin_px, 0) // 32, min((x + margin_px) // 32 + 1, grid.shape[0])):
            for j in range(
                max(y - margin_px, 0) // 32, min((y + margin_px) // 32 + 1, len(grid[0]))
            ):
                grid[i, j] = True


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
def _find_fits(kind: int, free: BoolGrid, fits: BoolGrid) -> None:
    wide, high = _SPAN_TILES[kind], units.TILES_HIGH[kind]
    for x in range(free.shape[0] - wide + 1):
        for y in range(free.shape[1] - high - 1):
            fits[x, y] = _count(free, x, y, wide, high, True) == wide * high


@kernel
def _cheapest(
    kind: int,
    xs: Ints,
    ys: Ints,
    costs: Floats,
    lanes: BoolGrid,
    passable: BoolGrid,
    small: BoolGrid,
    large: BoolGrid,
) -> tuple[int, float]:
    """A tile is looked at closely only if it could beat the best so far."""
    wide, high = _SPAN_TILES[kind], units.TILES_HIGH[kind]
    best, least = -1, np.inf
    for i in range(len(costs)):
        x, y = xs[i], ys[i]
        if not costs[i] < least or _count(lanes, x, y, wide, high, False) < wide * high:
            continue
        door = units.TILES_WIDE[kind]
        if NEEDS_EXIT[kind] and _count(passable, x, y + high, door, 1, True) < door:
            continue
        if obstacles_around(passable, x - 1, y - 1, x + wide, y + high) > 1:
            continue
        narrows = obstacles_around(passable, x - 2, y - 2, x + wide + 1, y + high + 1) > 1
        cost = costs[i] + _NARROW_PATH_PX * narrows
        x_px, y_px = x * TILE_PX + door * 16, y * TILE_PX + high * 16
        if cost < least and not (
            is_cut_by(kind, x_px, y_px, Body.SMALL.value, small)
            or is_cut_by(kind, x_px, y_px, Body.LARGE.value, large)
        ):
            best, least = i, cost
    return best, least


@subroutine
def _count(grid: BoolGrid, left: int, top: int, wide: int, high: int, value: bool) -> int:
    """How many tiles of a box have a value, before the first that has not."""
    count = 0
    for x in range(left, left + wide):
        for y in range(top, top + high):
            if grid[x, y] != value:
                return count
            count += 1
    return count
