"""Choosing a tile by constraints over grids: hard ones that must hold, and weighted wishes."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules import TILE_PX, Point
from bot.runtime.arrays import Floats, Ints


class Within(NamedTuple):
    """Hard: the grid's value must lie in this range."""

    grid: NDArray[Any]
    low: float = 0
    high: float = np.inf


class Minimise(NamedTuple):
    """Soft: the grid's value counts against a tile, or with a negative weight for it."""

    grid: NDArray[Any]
    weight: float = 1


Constraint = Within | Minimise
_UNREACHABLE = 1e5


def tile_costs(
    allowed: NDArray[np.bool_], constraints: Iterable[Constraint], offset: Point = (0, 0)
) -> tuple[Ints, Ints, Floats]:
    """The x, y and cost of each allowed tile; infinite where a hard constraint fails.

    Grids are read `offset` tiles on, as at a building's centre.
    """
    xs, ys = np.divmod(np.flatnonzero(allowed), allowed.shape[1])
    cells = (xs + offset[0]) * allowed.shape[1] + ys + offset[1]
    cost = np.zeros(len(xs), np.float32)
    for constraint in constraints:
        values = constraint.grid.take(cells)
        if isinstance(constraint, Within):
            cost[(values < constraint.low) | (values > constraint.high)] = np.inf
        else:
            cost += constraint.weight * np.minimum(values.astype(np.float32), _UNREACHABLE)
    return xs.astype(np.int32), ys.astype(np.int32), cost


def best_tile(
    allowed: NDArray[np.bool_], constraints: Iterable[Constraint], offset: Point = (0, 0)
) -> Point | None:
    """The cheapest allowed tile."""
    xs, ys, cost = tile_costs(allowed, constraints, offset)
    if not len(xs) or np.isinf(cost.min()):
        return None
    return int(xs[cost.argmin()]), int(ys[cost.argmin()])


def air_distances(size_tiles: tuple[int, ...], point_px: Point) -> NDArray[np.float32]:
    """The straight distance in pixels from a point to the centre of each tile."""
    dx = (np.arange(size_tiles[0], dtype=np.float32) + 0.5) * TILE_PX - point_px[0]
    dy = (np.arange(size_tiles[1], dtype=np.float32) + 0.5) * TILE_PX - point_px[1]
    return np.sqrt(dx[:, None] ** 2 + dy[None, :] ** 2)


def tile_center_px(tile: Point) -> Point:
    return tile[0] * TILE_PX + TILE_PX // 2, tile[1] * TILE_PX + TILE_PX // 2


def tile_of(point_px: Point) -> Point:
    return point_px[0] // TILE_PX, point_px[1] // TILE_PX
