"""The way that an army would take to a place, as a line through the chokes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.rules import Point
from bot.runtime.arrays import Floats, IntGrid
from bot.runtime.kernels import kernel
from bot.terrain import Terrain


def way_px(terrain: Terrain, start_px: Point, goal_px: Point, flies: bool = False) -> list[Point]:
    chokes = () if flies else terrain.choke_path(start_px, goal_px)
    return [start_px, *(choke.center_px for choke in chokes), goal_px]


def gaps_to_way_px(points_px: NDArray[Any], way: Sequence[Point]) -> Floats:
    """How far each point is from the nearest stretch of a way."""
    return _gaps(points_px.astype(np.int32, copy=False), np.array(way, np.int32))


@kernel
def _gaps(points: IntGrid, way: IntGrid) -> Floats:
    gaps = np.empty(len(points), np.float32)
    for i in range(len(points)):
        least = np.inf
        for leg in range(len(way)):
            end = min(leg + 1, len(way) - 1)
            x, y = float(points[i, 0] - way[leg, 0]), float(points[i, 1] - way[leg, 1])
            dx, dy = float(way[end, 0] - way[leg, 0]), float(way[end, 1] - way[leg, 1])
            along = min(max((x * dx + y * dy) / (dx * dx + dy * dy + 1), 0.0), 1.0)
            least = min(least, (x - along * dx) ** 2 + (y - along * dy) ** 2)
        gaps[i] = np.sqrt(least)
    return gaps
