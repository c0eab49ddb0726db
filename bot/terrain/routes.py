"""Ground distances and choke-to-choke paths, as look-ups in tables."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from bot.rules.maps import TILE_PX, Point
from bot.runtime.arrays import FloatGrid, Floats, IntGrid, ShortGrid, array_of
from bot.runtime.kernels import kernel, subroutine
from bot.terrain.grids import tile_of, window
from bot.terrain.survey import DOORSTEP_TILES, Survey

_Layers = Annotated[NDArray[np.float32], array_of(np.float32, 3)]


class Routes:
    """All shortest routes that pass only through open chokes. Every choke starts closed."""

    def __init__(self, survey: Survey) -> None:
        self._areas = np.array(survey.nearest_area_tiles, np.int16, order="C")
        self._exits_px = np.array(survey.exits_px, np.float32, order="C")
        self._centers_px = np.array(survey.chokes["center_px"], np.float32, order="C")
        count = len(survey.chokes)
        self.chokes_of: dict[int, list[int]] = {}
        self._pairs = survey.chokes["areas"].tolist()
        for choke, pair in enumerate(self._pairs):
            for area in pair:
                self.chokes_of.setdefault(area, []).append(choke)
        shape = max(self.chokes_of, default=0) + 1, len(self._exits_px)
        self._doors = np.full(shape, -1, np.int32)
        """`chokes_of` as a table, filled up with -1."""
        for area, chokes in self.chokes_of.items():
            self._doors[area, : len(chokes)] = chokes
        self._toll_px = np.full(count, np.inf, np.float32)
        self._px = np.full((count, count), np.inf, np.float32)
        self._next = np.tile(np.arange(count), (count, 1))
        for area, chokes in self.chokes_of.items():
            self._link(area, chokes)
        np.fill_diagonal(self._px, 0)

    def open(self, choke: int) -> None:
        """Let routes pass through a choke: one round of Floyd and Warshall's algorithm."""
        self._toll_px[choke] = 0
        through_px = self._px[:, choke, None] + self._px[choke]
        self._next = np.where(through_px < self._px, self._next[:, choke, None], self._next)
        np.minimum(self._px, through_px, out=self._px)

    def distance_px(self, a_px: Point, b_px: Point) -> float:
        return self._best(a_px, b_px)[0]

    def distances_px(self, points_px: list[Point]) -> FloatGrid:
        """`distance_px` between all pairs."""
        to_chokes = np.full((len(points_px), len(self._px)), np.inf, np.float32)
        areas = np.zeros(len(points_px), np.int32)
        tables = self._areas, self._exits_px, self._doors, self._centers_px
        for i, point_px in enumerate(points_px):
            areas[i], exits_px = _ways_out(*tables, *point_px)
            to_chokes[i, self.chokes_of.get(int(areas[i]), [])] = exits_px
        to_chokes += self._toll_px
        table = np.empty((len(areas), len(areas)), np.float32)
        for i, row in enumerate(to_chokes):
            onward = (row[:, None] + self._px).min(axis=0, initial=np.inf)
            table[i] = (onward + to_chokes).min(axis=1, initial=np.inf)
        for i, j in np.argwhere(np.triu(areas[:, None] == areas, 1)):
            table[i, j] = table[j, i] = self.distance_px(points_px[i], points_px[j])
        np.fill_diagonal(table, 0)
        return np.minimum(table, table.T)  # sums in the two directions round differently

    def path(self, a_px: Point, b_px: Point) -> list[int]:
        _, first, last, area_a, area_b = self._best(a_px, b_px)
        if first < 0:
            return []
        path = [first]
        while path[-1] != last:
            path.append(int(self._next[path[-1], last]))
        return self._crossed(path, area_a, area_b)

    def _crossed(self, path: list[int], area: int, last_area: int) -> list[int]:
        """Leave out the chokes that a route only brushes past."""
        crossed = []
        for choke, following in zip(path, [*path[1:], None], strict=True):
            if area not in ([last_area] if following is None else self._pairs[following]):
                crossed.append(choke)
                area = sum(self._pairs[choke]) - area
        return crossed

    def _link(self, area: int, chokes: list[int]) -> None:
        """Enter the distances between the chokes of one area."""
        across = np.array([self._exits_from(area, self._centers_px[choke]) for choke in chokes])
        pairs = np.ix_(chokes, chokes)
        self._px[pairs] = np.minimum(self._px[pairs], np.minimum(across, across.T).clip(1))

    def _exits_from(self, area: int, choke_px: Floats) -> Floats:
        """A choke's own tile may lie on the far side, so use the area's tile that is nearest."""
        chokes = self.chokes_of[area]
        x, y = tile_of((choke_px[0], choke_px[1]), self._areas.shape)
        near = window(x, y, x, y, DOORSTEP_TILES)
        xs, ys = np.nonzero(self._areas[near] == area)
        xs, ys = xs + near[0].start, ys + near[1].start
        step_px = np.hypot((xs + 0.5) * TILE_PX - choke_px[0], (ys + 0.5) * TILE_PX - choke_px[1])
        walk_px = (self._exits_px[: len(chokes), xs, ys] + step_px).min(axis=1, initial=np.inf)
        straight_px = np.hypot(*(self._centers_px[chokes] - choke_px).T)
        return np.where(walk_px < np.inf, walk_px, straight_px)

    def _best(self, a_px: Point, b_px: Point) -> tuple[float, int, int, int, int]:
        ends = float(a_px[0]), float(a_px[1]), float(b_px[0]), float(b_px[1])
        tables = self._areas, self._exits_px, self._doors, self._centers_px, self._toll_px, self._px
        return _best_route(*tables, *ends)


@kernel
def _best_route(
    areas: ShortGrid,
    exits_px: _Layers,
    doors: IntGrid,
    centers_px: FloatGrid,
    toll_px: Floats,
    between_px: FloatGrid,
    ax: float,
    ay: float,
    bx: float,
    by: float,
) -> tuple[float, int, int, int, int]:
    """The distance, the first and last chokes (-1 if it takes none), and the two areas."""
    area_a, a = _ways_out(areas, exits_px, doors, centers_px, ax, ay)
    area_b, b = _ways_out(areas, exits_px, doors, centers_px, bx, by)
    best_px, first, last = np.inf, -1, -1
    if area_a == area_b:
        # If one point is much farther from a choke than the other, a wall stands between them.
        best_px = math.hypot(ax - bx, ay - by)
        for i in range(len(a)):
            best_px = max(best_px, abs(a[i] - b[i]))
    for i in range(len(a) if area_a != area_b else 0):
        for j in range(len(b)):
            one, other = doors[area_a, i], doors[area_b, j]
            way_px = a[i] + toll_px[one] + between_px[one, other] + (b[j] + toll_px[other])
            if way_px < best_px:
                best_px, first, last = way_px, one, other
    return best_px, first, last, area_a, area_b


@subroutine
def _ways_out(
    areas: ShortGrid, exits_px: _Layers, doors: IntGrid, centers_px: FloatGrid, x: float, y: float
) -> tuple[int, Floats]:
    """A point's area, and its distance to each choke of that area: straight, if off the ground."""
    tile_x = min(max(int(x) // TILE_PX, 0), areas.shape[0] - 1)
    tile_y = min(max(int(y) // TILE_PX, 0), areas.shape[1] - 1)
    area, count = int(areas[tile_x, tile_y]), 0
    while 0 <= area < len(doors) and count < doors.shape[1] and doors[area, count] >= 0:
        count += 1
    walks_px = np.empty(count, np.float32)
    for i in range(count):
        walks_px[i], choke = exits_px[i, tile_x, tile_y], doors[area, i]
        if walks_px[i] == np.inf:
            walks_px[i] = math.hypot(centers_px[choke, 0] - x, centers_px[choke, 1] - y)
    return area, walks_px
