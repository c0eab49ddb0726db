"""Threat grids: where the enemy can hurt, see and detect, by tile."""

import numpy as np

from bot.rules import TILE_PX, Point, units
from bot.runtime.arrays import BoolGrid, FloatGrid
from bot.runtime.kernels import kernel, subroutine
from bot.world.query import Units
from bot.world.table import Rows

STATIC_DETECTION_PX = 7 * TILE_PX
_BODIES_PX = 40  # ranges run from edge to edge, and grids from centre to centre
_MOVER_MARGIN_PX = 32


class Threat:
    def __init__(self, size_tiles: Point) -> None:
        self.ground = np.zeros(size_tiles, np.float32)
        """Damage per frame to a unit standing there."""
        self.air = np.zeros(size_tiles, np.float32)
        self.seen = np.zeros(size_tiles, np.bool_)
        self.detected = np.zeros(size_tiles, np.bool_)

    def update(self, enemies: Units) -> None:
        for grid in (self.ground, self.air, self.seen, self.detected):
            grid.fill(0)
        _stamp_weapons(enemies.rows, self.ground, self.air)
        stamp_sight(enemies.rows, False, TILE_PX, self.seen)
        stamp_sight(enemies.rows, True, 2 * TILE_PX, self.detected)

    def ground_at(self, point_px: Point) -> float:
        return float(self.ground[point_px[0] // TILE_PX, point_px[1] // TILE_PX])

    def air_at(self, point_px: Point) -> float:
        return float(self.air[point_px[0] // TILE_PX, point_px[1] // TILE_PX])


@subroutine
def _stamp(grid: np.ndarray, x_px: int, y_px: int, radius_px: float, amount: float) -> None:
    x, y, radius = x_px / TILE_PX - 0.5, y_px / TILE_PX - 0.5, radius_px / TILE_PX
    for tx in range(max(int(x - radius) + 1, 0), min(int(x + radius) + 1, grid.shape[0])):
        half = np.sqrt(max(radius * radius - (tx - x) ** 2, 0.0))
        for ty in range(max(int(y - half + 1), 0), min(int(y + half) + 1, grid.shape[1])):
            grid[tx, ty] += amount


@kernel
def _stamp_weapons(rows: Rows, ground: FloatGrid, air: FloatGrid) -> None:
    for i in range(len(rows)):
        row = rows[i]
        if row.disabled or (units.IS_WORKER[row.type] and not row.attacking):
            continue
        margin = _BODIES_PX + (_MOVER_MARGIN_PX if row.speed > 0 else 16)
        if row.ground_dpf > 0:
            _stamp(ground, row.x, row.y, row.ground_range + margin, row.ground_dpf)
        if row.air_dpf > 0:
            _stamp(air, row.x, row.y, row.air_range + margin, row.air_dpf)


@kernel
def stamp_sight(rows: Rows, detectors: bool, margin_px: int, grid: BoolGrid) -> None:
    """Mark what these units see, or what the detectors among them detect."""
    for i in range(len(rows)):
        row = rows[i]
        if not detectors:
            _stamp(grid, row.x, row.y, units.SIGHT_PX[row.type] + margin_px, True)
        elif units.IS_DETECTOR[row.type] and row.completed:
            static = units.IS_BUILDING[row.type]
            reach = STATIC_DETECTION_PX if static else units.SIGHT_PX[row.type]
            _stamp(grid, row.x, row.y, reach + margin_px, True)
