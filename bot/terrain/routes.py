"""Ground distances and choke-to-choke paths, as look-ups in tables."""

import math

import numpy as np

from bot.rules.maps import TILE_PX, Point
from bot.runtime.arrays import FloatGrid, Floats
from bot.terrain.grids import tile_of, window
from bot.terrain.survey import DOORSTEP_TILES, Survey


class Routes:
    """All shortest routes that pass only through open chokes. Every choke starts closed."""

    def __init__(self, survey: Survey) -> None:
        self._areas, self._exits_px = survey.nearest_area_tiles, survey.exits_px
        self._centers_px = survey.chokes["center_px"]
        count = len(survey.chokes)
        self.chokes_of: dict[int, list[int]] = {}
        self._pairs = survey.chokes["areas"].tolist()
        for choke, pair in enumerate(self._pairs):
            for area in pair:
                self.chokes_of.setdefault(area, []).append(choke)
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
        (area_a, a), (area_b, b) = self._exits(a_px), self._exits(b_px)
        if area_a == area_b:
            # If one point is much farther from a choke than the other, a wall stands between them.
            return max(math.dist(a_px, b_px), float(np.abs(a - b).max(initial=0)))
        return float(self._options_px(area_a, a, area_b, b).min(initial=np.inf))

    def distances_px(self, points_px: list[Point]) -> FloatGrid:
        """`distance_px` between all pairs."""
        to_chokes = np.full((len(points_px), len(self._px)), np.inf, np.float32)
        areas = np.zeros(len(points_px), np.int32)
        for i, point_px in enumerate(points_px):
            areas[i], exits_px = self._exits(point_px)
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
        (area_a, a), (area_b, b) = self._exits(a_px), self._exits(b_px)
        options_px = self._options_px(area_a, a, area_b, b)
        if area_a == area_b or options_px.min(initial=np.inf) == np.inf:
            return []
        i, j = divmod(int(options_px.argmin()), len(b))
        path, last = [self.chokes_of[area_a][i]], self.chokes_of[area_b][j]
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
        return self._or_straight(walk_px, chokes, (choke_px[0], choke_px[1]))

    def _exits(self, point_px: Point) -> tuple[int, Floats]:
        """A point's area, and its distance to each choke of that area."""
        x, y = tile_of(point_px, self._areas.shape)
        area = int(self._areas[x, y])
        chokes = self.chokes_of.get(area, [])
        return area, self._or_straight(self._exits_px[: len(chokes), x, y], chokes, point_px)

    def _or_straight(self, walk_px: Floats, chokes: list[int], point_px: Point) -> Floats:
        """A point off the ground has no walk to a choke, and takes the straight line."""
        if walk_px.max(initial=0) < np.inf:
            return walk_px
        return np.where(
            walk_px < np.inf, walk_px, np.hypot(*(self._centers_px[chokes] - point_px).T)
        )

    def _options_px(self, area_a: int, a: Floats, area_b: int, b: Floats) -> FloatGrid:
        """The whole distance for each choice of a first and a last choke."""
        first, last = self.chokes_of.get(area_a, []), self.chokes_of.get(area_b, [])
        between_px = self._px.take(first, axis=0).take(last, axis=1)
        return (a + self._toll_px[first])[:, None] + between_px + (b + self._toll_px[last])
