"""What stands behind a wall: its power, its towers, and the pieces that it did not need."""

import math
from collections import Counter
from collections.abc import Callable

import numpy as np

from bot.economy.race_rules import EconomyRules, WallRules
from bot.economy.sites import Footprint, center_px, powered_by, tiles_of, top_lefts
from bot.economy.walls.geometry import Ground, Reach, boxes_of
from bot.rules import TILE_PX, Point, units
from bot.runtime.arrays import BoolGrid, FloatGrid
from bot.terrain import Base
from bot.world.constraints import air_distances
from bot.world.home import Door

Check = Callable[[list[Footprint], list[Footprint]], bool]
"""Whether a wall's pieces, with these buildings behind them, still let us through."""

_APRON_PX = 3 * TILE_PX
"""How far the door's inside and outside points are from it."""
_KEEP_CLEAR_PX = 40
_TOWER_REACH_PX = 6 * TILE_PX
_POWER_BEHIND_PX = 4.5 * TILE_PX
_NEAR_TILES = 12
_MOST_TRIES = 6
_ANGLES = np.linspace(0, 2 * math.pi, 24, endpoint=False)


class Interior:
    def __init__(
        self,
        rules: EconomyRules,
        wall: WallRules,
        free: BoolGrid,
        inside: Reach,
        pieces: list[Footprint],
    ) -> None:
        self._power, self._wall, self._inside, self._pieces = rules.power, wall, inside, pieces
        self._behind: list[Footprint] = []
        x, y = pieces[0][1]
        xs, ys = np.nonzero(free)
        near = (np.abs(xs - x) <= _NEAR_TILES) & (np.abs(ys - y) <= _NEAR_TILES)
        tiles = np.array([xs[near], ys[near]], np.int32)
        self._free = np.zeros_like(free)
        self._free[tiles[0], tiles[1]] = inside.covers(*(tiles * TILE_PX + TILE_PX // 2))
        for kind, tile in pieces:
            self._free[tiles_of(kind, tile)] = False

    def door(self, width_px: int, ends_px: tuple[Point, Point], ground: Ground) -> Door:
        """With its points inside and outside, each as near to straight through it as may be."""
        (x0, y0), (x1, y1) = ends_px
        x, y = (x0 + x1) // 2, (y0 + y1) // 2
        xs = (x + _APRON_PX * np.cos(_ANGLES)).astype(np.int32)
        ys = (y + _APRON_PX * np.sin(_ANGLES)).astype(np.int32)
        askew = np.abs(np.cos(_ANGLES - math.atan2(y1 - y0, x1 - x0)))
        is_inside = self._inside.covers(xs, ys)
        is_open = ground.flood(TILE_PX, boxes_of(self._pieces), [(x, y)]).fits(xs, ys)
        inner, outer = (int((askew + ~is_open + 2 * ~s).argmin()) for s in (is_inside, ~is_inside))
        points = [(int(xs[i]), int(ys[i])) for i in (inner, outer)]
        return Door(ends_px, width_px, *points)

    def furnish(self, door: Door, base: Base, check: Check) -> list[Footprint]:
        """Empty if the wall cannot be powered."""
        for share in (0.0, 0.5, 1.0):
            x, y = np.add(door.center_px, share * np.subtract(door.inside_px, door.center_px))
            xs, ys = (
                slice(
                    max(int(c) - _KEEP_CLEAR_PX // 2, 0) // 32,
                    (int(c) + _KEEP_CLEAR_PX // 2) // 32 + 1,
                )
                for c in (x, y)
            )
            self._free[xs, ys] = False
        guarded = [door.outside_px, *(center_px(*piece) for piece in self._pieces)]
        source = None
        if self._power and (source := self._add_power(self._power, door, base, check)) is None:
            return []
        spare = Counter(map(int, self._wall.pieces))
        spare -= Counter(kind for kind, _ in self._pieces + self._behind)
        tower = int(self._wall.tower)
        for kind in [*[tower] * self._wall.towers, *spare.elements()]:
            cost = self._distances(kind, base.center_px) * np.float32(0.25)
            if kind == tower:
                farthest = np.max([self._distances(kind, point) for point in guarded], axis=0)
                cost += farthest
                cost[self._distances(kind, door.center_px) > _TOWER_REACH_PX] = np.inf
            else:
                cost += self._distances(kind, door.inside_px)
            if source and units.NEEDS_PSI[kind]:
                cost[~self._lit_by(source, kind)] = np.inf
            self._add(kind, cost, check)
        return self._behind

    def _add_power(self, kind: int, door: Door, base: Base, check: Check) -> Point | None:
        """The centre of a source that powers every piece: a piece itself, if one will do."""
        dark = [piece for piece in self._pieces if units.NEEDS_PSI[piece[0]]]

        def powers_all(at_px: Point) -> bool:
            return all(self._lit_by(at_px, other)[tile] for other, tile in dark)

        for piece in self._pieces:
            if piece[0] == kind and powers_all(center_px(*piece)):
                self._pieces.insert(0, self._pieces.pop(self._pieces.index(piece)))
                return center_px(*piece)
        cost = np.abs(self._distances(kind, door.center_px) - _POWER_BEHIND_PX)
        cost += self._distances(kind, base.center_px) / 4
        cost[self._distances(kind, door.center_px) > 1.5 * _TOWER_REACH_PX] = np.inf
        for x, y in np.argwhere(np.isfinite(cost) & top_lefts(self._free, kind)).tolist():
            if not powers_all(center_px(kind, (x, y))):
                cost[x, y] = np.inf
        return center_px(*self._behind[-1]) if self._add(kind, cost, check) else None

    def _add(self, kind: int, cost: FloatGrid, check: Check) -> bool:
        tiles = np.argwhere(top_lefts(self._free, kind) & np.isfinite(cost))
        order = cost[tiles[:, 0], tiles[:, 1]].argsort(kind="stable")
        for x, y in tiles[order[:_MOST_TRIES]].tolist():
            if check(self._pieces, [*self._behind, (int(kind), (x, y))]):
                self._behind.append((int(kind), (x, y)))
                self._free[tiles_of(kind, (x, y))] = False
                return True
        return False

    def _lit_by(self, source_px: Point, kind: int) -> BoolGrid:
        xs, ys = (np.array([c], np.int32) for c in source_px)
        return powered_by(xs, ys, kind, self._free.shape)

    def _distances(self, kind: int, to_px: Point) -> FloatGrid:
        """By top-left tile, from the centre of such a building."""
        half_x, half_y = center_px(kind, (0, 0))
        corner_px = to_px[0] - half_x + TILE_PX // 2, to_px[1] - half_y + TILE_PX // 2
        return air_distances(self._free.shape, corner_px)
