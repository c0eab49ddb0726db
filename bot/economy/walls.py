"""Narrows the natural's choke with buildings, judged by the real gaps between their boxes."""

import numpy as np
from numpy.typing import NDArray

from bot.economy.room import Room
from bot.economy.sites import Footprint, center_px, solids
from bot.rules import TILE_PX, WALK_PX, Point, UnitType, units
from bot.terrain import Choke
from bot.world import World
from bot.world.constraints import air_distances

DOOR_PX = int(units.WIDTH_PX[UnitType.DRAGOON]) + 16
"""A wall always leaves a gap this wide."""
TIGHT_PX = int(units.WIDTH_PX[UnitType.ZERGLING])
"""Nothing that bites fits through a narrower gap."""
_WALL_RADIUS_PX = 6 * TILE_PX
_DETOUR_TILES = 12
_MAX_TRIALS = 12

Boxes = NDArray[np.int32]
"""Rows of left, top, right and bottom, in pixels."""


def narrowing_tile(
    world: World, kind: int, allowed: NDArray[np.bool_], planned: list[Footprint]
) -> Point | None:
    """The site that leaves the least room across the choke, while a dragoon can still get out."""
    choke, natural = world.home.front, world.home.natural
    if not (choke and natural):
        return None
    near = air_distances(world.size_tiles, choke.center_px) < _WALL_RADIUS_PX
    inside = world.terrain.nearest_area_tiles == natural.area
    tiles = [(int(x), int(y)) for x, y in np.argwhere(allowed & near & inside)]
    standing = [(u.type, u.at) for u in world.buildings.near(choke.center_px, 2 * _WALL_RADIUS_PX)]
    standing += [(other, center_px(other, tile)) for other, tile in planned]
    pieces = [*_cliffs(world, choke), *(_box(*piece) for piece in standing)]
    gaps = np.array([[_gap_px(a, b) for b in pieces] for a in pieces])
    rated = []
    for tile in tiles:
        box = _box(kind, center_px(kind, tile))
        opening_px, door_px = _opening(gaps, np.array([_gap_px(box, piece) for piece in pieces]))
        if door_px >= DOOR_PX:
            rated.append((opening_px, tile))
    best = [tile for _, tile in sorted(rated)[:_MAX_TRIALS]]
    room = Room(world)
    room.furnish(solids(world, planned))
    fit = (tile for tile in best if room.has_way_round(kind, center_px(kind, tile), _DETOUR_TILES))
    return next(fit, None)


def _box(kind: int, at_px: Point) -> Boxes:
    x, y = at_px
    left, up, right, down = (
        edge[kind] for edge in (units.LEFT_PX, units.UP_PX, units.RIGHT_PX, units.DOWN_PX)
    )
    return np.array([[x - left, y - up, x + right + 1, y + down + 1]], np.int32)


def _cliffs(world: World, choke: Choke) -> list[Boxes]:
    """The unwalkable cells by each end of the choke."""
    reach = _WALL_RADIUS_PX // WALK_PX
    cliffs = []
    for end, other in (choke.ends_px, choke.ends_px[::-1]):
        left, top = (max(c // WALK_PX - reach, 0) for c in end)
        window = world.game.map.walkable[left : left + 2 * reach, top : top + 2 * reach]
        cells = (np.argwhere(~window) + np.array([left, top])) * WALK_PX
        ours = np.hypot(*(cells - end).T) < np.hypot(*(cells - other).T)
        cells = np.vstack([cells[ours], end])
        cliffs.append(np.hstack([cells, cells + WALK_PX]).astype(np.int32))
    return cliffs


def _gap_px(a: Boxes, b: Boxes) -> int:
    """The side of the largest square that passes between two sets of boxes."""
    if len(a) > 1 and len(b) > 1:
        a, b = a[::7], b[::7]  # cliff against cliff: the choke's own width, roughly
    apart = np.maximum(a[:, None, :2] - b[None, :, 2:], b[None, :, :2] - a[:, None, 2:])
    return max(int(apart.max(axis=2).min()), 0)


def _opening(gaps: NDArray[np.int64], to_new: NDArray[np.int64]) -> tuple[int, int]:
    """The least sum of gaps along a chain from cliff to cliff, and the widest gap all must have."""
    count = len(gaps) + 1
    widest = np.zeros((count, count), np.int64)
    widest[:-1, :-1], widest[-1, :-1], widest[:-1, -1] = gaps, to_new, to_new
    total = np.where(widest < TIGHT_PX, 0, widest)
    for via in range(count):
        total = np.minimum(total, total[:, via, None] + total[via])
        widest = np.minimum(widest, np.maximum(widest[:, via, None], widest[via]))
    return int(total[0, 1]), int(widest[0, 1])
