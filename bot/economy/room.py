"""Where units have room to stand, by walk cell, and whether a building would cut any of it off."""

import numpy as np

from bot.rules import TILE_PX, WALK_PX, Point, races, units
from bot.runtime.arrays import BoolGrid, Ints
from bot.runtime.kernels import kernel, subroutine
from bot.terrain import Body
from bot.world import World

Solids = tuple[Ints, Ints, Ints]
"""The types of some buildings, and the x and y of their centres."""

_ADDON, _ADDON_OFFSET_PX = int(races.LARGEST_ADDON), races.ADDON_OFFSET_PX
_STEPS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])


class Room:
    """Every base's site counts as built on, so that a later depot closes nothing either."""

    def __init__(self, world: World) -> None:
        xs, ys = np.array([b.center_px for b in world.terrain.bases], np.int32).reshape(-1, 2).T
        self._bare = {}
        for side in (Body.SMALL.value, Body.LARGE.value):
            self._bare[side] = grid = standing_room(world.game.map.walkable, side)
            _stamp_boxes(np.full_like(xs, world.types.depot), xs.copy(), ys.copy(), side, grid)
        self._grids = self._bare

    def furnish(self, solids: Solids) -> None:
        """Replace the buildings that stand in it."""
        self._grids = {side: grid.copy() for side, grid in self._bare.items()}
        for side, grid in self._grids.items():
            _stamp_boxes(*solids, side, grid)

    @property
    def grids(self) -> tuple[BoolGrid, BoolGrid]:
        """The standing room of a small unit, and of a large one."""
        return self._grids[Body.SMALL.value], self._grids[Body.LARGE.value]

    def has_way_round(self, kind: int, center_px: Point, detour_tiles: int) -> bool:
        """Whether all sides of a building there would still be joined, if only by a detour."""
        reach = detour_tiles * TILE_PX // WALK_PX
        return all(_is_joined(kind, *center_px, s, reach, grid) for s, grid in self._grids.items())


def standing_room(walkable: BoolGrid, side: int) -> BoolGrid:
    """The cells that can be the top-left one of a unit this many cells across."""
    width, height = walkable.shape
    padded = np.pad(walkable, (0, side))
    across = np.logical_and.reduce([padded[step : step + width] for step in range(side)])
    return np.logical_and.reduce([across[:, step : step + height] for step in range(side)])


@subroutine
def _shadow(kind: int, x_px: int, y_px: int, side: int) -> tuple[int, int, int, int]:
    """The standing room that a building takes. Its right and bottom are just past it."""
    return (
        (x_px - units.LEFT_PX[kind]) // WALK_PX - side + 1,
        (y_px - units.UP_PX[kind]) // WALK_PX - side + 1,
        (x_px + units.RIGHT_PX[kind]) // WALK_PX + 1,
        (y_px + units.DOWN_PX[kind]) // WALK_PX + 1,
    )


@kernel
def _stamp_boxes(kinds: Ints, xs: Ints, ys: Ints, side: int, grid: BoolGrid) -> None:
    for i in range(len(kinds)):
        left, top, right, bottom = _shadow(kinds[i], xs[i], ys[i], side)
        for x in range(max(left, 0), min(right, grid.shape[0])):
            for y in range(max(top, 0), min(bottom, grid.shape[1])):
                grid[x, y] = False


@subroutine
def is_cut_by(kind: int, x_px: int, y_px: int, side: int, grid: BoolGrid) -> bool:
    """Whether a unit could not walk closely round such a building, with its add-on or without."""
    left, top, right, bottom = _shadow(kind, x_px, y_px, side)
    if obstacles_around(grid, left - 1, top - 1, right, bottom) > 1:
        return True
    if not races.TAKES_ADDON[kind]:
        return False
    dx, dy = _ADDON_OFFSET_PX
    _, _, right, lowest = _shadow(_ADDON, x_px + dx, y_px + dy, side)
    return obstacles_around(grid, left - 1, top - 1, right, max(bottom, lowest)) > 1


@kernel
def _is_joined(kind: int, x_px: int, y_px: int, side: int, reach: int, grid: BoolGrid) -> bool:
    """Floods from one cell beside the building, until it has reached all the others."""
    left, top, right, bottom = _shadow(kind, x_px, y_px, side)
    x0, y0 = max(left - reach, 0), max(top - reach, 0)
    dry = grid[x0 : right + reach, y0 : bottom + reach].copy()
    left, top, right, bottom = left - x0, top - y0, right - x0, bottom - y0
    queue = np.empty((dry.size, 2), np.int32)
    unreached = 0
    for x in range(max(left - 1, 0), min(right + 1, dry.shape[0])):
        for y in range(max(top - 1, 0), min(bottom + 1, dry.shape[1])):
            if left <= x < right and top <= y < bottom:
                dry[x, y] = False
            elif dry[x, y]:
                queue[0, 0], queue[0, 1] = x, y
                unreached += 1
    if not unreached:
        return False
    dry[queue[0, 0], queue[0, 1]] = False
    head, tail = 0, 1
    while head < tail and unreached:
        x, y = queue[head, 0], queue[head, 1]
        head += 1
        unreached -= left - 1 <= x <= right and top - 1 <= y <= bottom
        for step in range(4):
            nx, ny = x + _STEPS[step, 0], y + _STEPS[step, 1]
            if 0 <= nx < dry.shape[0] and 0 <= ny < dry.shape[1] and dry[nx, ny]:
                dry[nx, ny] = False
                queue[tail, 0], queue[tail, 1] = nx, ny
                tail += 1
    return not unreached


@subroutine
def obstacles_around(passable: BoolGrid, left: int, top: int, right: int, bottom: int) -> int:
    """How many separate stretches of obstacle a walk along this rectangle's edge meets.

    A building that touches one lengthens a path. One that touches two may cut it.
    """
    x, y, wide, high = left, top, right - left, bottom - top
    stretches, open_cells, was_open = 0, 0, False
    for step in range(2 * (wide + high) + 1):
        is_open = 0 <= x < passable.shape[0] and 0 <= y < passable.shape[1] and passable[x, y]
        stretches += was_open and not is_open
        open_cells += is_open
        was_open = is_open
        if step < wide:
            x += 1
        elif step < wide + high:
            y += 1
        elif step < 2 * wide + high:
            x -= 1
        else:
            y -= 1
    return stretches if open_cells else 2
