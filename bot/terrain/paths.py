"""Distance maps of every kind, kept in step with obstacles and cached within a memory bound."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.rules.maps import TILE_PX, Point
from bot.runtime.arrays import BoolGrid, FloatGrid, IntGrid
from bot.terrain.distance_map import DistanceMap
from bot.terrain.footing import STANDS, Body, Footing
from bot.terrain.grids import tile_of, window
from bot.terrain.neutrals import Box, cells_under
from bot.terrain.places import Base
from bot.terrain.terrain import Terrain

DEFAULT_MAX_BYTES = 16 << 20
BESIDE_PX = 48
"""A blocked goal is reached from any footing at most this much farther than the nearest."""
DANGER_COST = 8
"""A tile of the map's average danger is worth a detour of this many tiles."""
SEEN_COST = 30
INSIDE_RING_COST = 6
RING_HALF_WIDTH_PX = 23  # half a tile's diagonal, so that the ring has no gaps


class Paths:
    """Makes distance maps. A repeated request is free until its map is stale or evicted."""

    def __init__(self, terrain: Terrain, max_bytes: int = DEFAULT_MAX_BYTES) -> None:
        self.terrain = terrain
        self.max_bytes = max_bytes
        self._maps: OrderedDict[Hashable, DistanceMap] = OrderedDict()
        self._obstacles = terrain.obstacles()
        self._geysers = {unit_id: self._obstacles[unit_id] for unit_id in sorted(terrain.geysers)}
        self._cover = (~terrain.map.walkable).astype(np.int16)
        for box in self._obstacles.values():
            self._cover[window(*box)] += 1
        self._footings = {body: Footing(body, self._cover) for body in Body}
        for base in terrain.bases:
            self.to_base(base, Body.SMALL)
            self.to_base(base, Body.LARGE)

    @property
    def cached_bytes(self) -> int:
        return len(self._maps) * next(iter(self._maps.values())).nbytes if self._maps else 0

    def add_obstacle(self, unit_id: int, unit_type: int, center_px: Point) -> None:
        """Note a building or a neutral. Noting it again moves it, or changes nothing."""
        self._place(unit_id, cells_under(unit_type, center_px))

    def remove_obstacle(self, unit_id: int) -> None:
        """Note that a unit has died or lifted off. One that was no obstacle changes nothing."""
        if unit_id in self._geysers:  # its refinery has died, and the geyser is back
            self._place(unit_id, self._geysers[unit_id])
        elif box := self._obstacles.pop(unit_id, None):
            self._change_cover(box, -1)
            self.terrain.remove_neutral(unit_id)

    def passable(self, body: Body) -> BoolGrid:
        """The tiles in which the body has room to stand."""
        return self._footings[body].moves >= STANDS

    def to_base(self, base: Base, body: Body) -> DistanceMap:
        return self.to_point(base.center_px, body)

    def to_point(self, point_px: Point, body: Body, cost: FloatGrid | None = None) -> DistanceMap:
        """The shortest way. A goal in a building or off the ground is reached from beside it."""
        width, height = self.terrain.map.size_tiles
        x = min(max(int(point_px[0]), 0), width * TILE_PX - 1)
        y = min(max(int(point_px[1]), 0), height * TILE_PX - 1)
        return self._map((x, y), body, lambda: self._goals_at((x, y), body), cost, (x, y))

    def to_tiles(self, mask: BoolGrid, body: Body, cost: FloatGrid | None = None) -> DistanceMap:
        """The way to the nearest of a set of tiles.

        `cost` multiplies the length of each tile: 1 is plain ground, and inf forbids it.
        """
        goals = np.where(self._by_tile(mask), np.float32(0), np.float32(np.inf))
        return self._map(_digest(goals), body, lambda: goals, cost, None)

    def safe(self, goal_px: Point, body: Body, danger: FloatGrid) -> DistanceMap:
        """The shortest way through no danger at all. It is inf wherever a unit is contained."""
        return self.to_point(goal_px, body, np.where(danger > 0, np.float32(np.inf), np.float32(1)))

    def least_danger(self, goal_px: Point, body: Body, danger: FloatGrid) -> DistanceMap:
        """A way that takes detours to avoid danger, and crosses the weakest where it must."""
        return self.to_point(goal_px, body, _danger_cost(danger))

    def out_of_sight(self, goal_px: Point, body: Body, seen: BoolGrid) -> DistanceMap:
        """A way over as few seen tiles as may be, since the goal itself is often watched."""
        return self.to_point(goal_px, body, np.where(seen, np.float32(SEEN_COST), np.float32(1)))

    def to_firing_spot(
        self, target_px: Point, range_px: float, body: Body, danger: FloatGrid
    ) -> DistanceMap:
        """The least dangerous way to a safe tile within `range_px` of the target's centre."""
        in_range = self._gaps_px(target_px, body) <= range_px
        return self.to_tiles(in_range & (danger <= 0), body, _danger_cost(danger))

    def at_distance(
        self, points_px: Sequence[Point] | IntGrid, distance_px: float, body: Body
    ) -> DistanceMap:
        """The way to the ring `distance_px` from the nearest of a group, keeping outside it."""
        gaps_px = np.full(self.terrain.map.size_tiles, np.inf, np.float32)
        for point_px in points_px:
            np.minimum(gaps_px, self._gaps_px((point_px[0], point_px[1]), body), out=gaps_px)
        inside = gaps_px < distance_px - RING_HALF_WIDTH_PX
        ring = ~inside & (gaps_px <= distance_px + RING_HALF_WIDTH_PX)
        return self.to_tiles(ring, body, np.where(inside, np.float32(INSIDE_RING_COST), 1))

    def _map(
        self,
        name: Hashable,
        body: Body,
        goals: Callable[[], FloatGrid],
        cost: FloatGrid | None,
        goal_px: Point | None,
    ) -> DistanceMap:
        if cost is not None:
            cost = self._by_tile(cost).astype(np.float32, copy=False)
            if not cost.min() >= 0:
                raise ValueError("a cost grid must hold no negative number and no NaN")
        key = name, body, None if cost is None else _digest(cost)
        found = self._maps.pop(key, None)
        if found is None or found.stale:
            found = DistanceMap(self._footings[body], goals(), cost, goal_px)
        self._maps[key] = found
        while self._maps and self.cached_bytes > self.max_bytes:
            self._maps.popitem(last=False)
        return found

    def _goals_at(self, point_px: Point, body: Body) -> FloatGrid:
        gaps_px, passable = self._gaps_px(point_px, body), self.passable(body)
        tile = tile_of(point_px, passable.shape)
        if passable[tile]:
            goals = np.full_like(gaps_px, np.inf)
            goals[tile] = gaps_px[tile]
            return goals
        gaps_px[gaps_px > gaps_px.min(where=passable, initial=np.inf) + BESIDE_PX] = np.inf
        return gaps_px

    def _gaps_px(self, point_px: Point, body: Body) -> FloatGrid:
        """The straight distance from a point to where the body stands in each tile."""
        footing = self._footings[body]
        dx = footing.stand_x.astype(np.float32) - float(point_px[0])
        dy = footing.stand_y.astype(np.float32) - float(point_px[1])
        return np.sqrt(dx * dx + dy * dy)

    def _by_tile(self, grid: NDArray[Any]) -> NDArray[Any]:
        if grid.shape != self.terrain.map.size_tiles:
            raise ValueError(f"a grid of {grid.shape} on a map of {self.terrain.map.size_tiles}")
        return np.require(grid, requirements=["C", "W"])

    def _place(self, unit_id: int, box: Box) -> None:
        before = self._obstacles.get(unit_id)
        if box != before:
            self._obstacles[unit_id] = box
            self._change_cover(box, 1)
            if before:
                self._change_cover(before, -1)

    def _change_cover(self, box: Box, by: int) -> None:
        self._cover[window(*box)] += by
        self._footings[Body.SMALL].update(self._cover, box)
        self._footings[Body.LARGE].update(self._cover, box)


def _danger_cost(danger: FloatGrid) -> FloatGrid:
    """Relative to the average, so that danger may be in any unit."""
    present = danger[(danger > 0) & (danger < np.inf)]
    scale = DANGER_COST / float(present.mean()) if len(present) else 1.0
    return 1 + danger.clip(0) * np.float32(scale)


def _digest(grid: FloatGrid) -> bytes:
    return hashlib.sha256(grid.data).digest()
