"""A distance map, and how a unit follows it."""

import math

import numpy as np

from bot.rules.maps import TILE_PX, Point
from bot.runtime.arrays import ByteGrid, FloatGrid, Floats, IntGrid, Ints, ShortGrid
from bot.runtime.kernels import kernel, subroutine
from bot.terrain.footing import MOVE_X, MOVE_Y, Footing
from bot.terrain.search import BLOCKED, BLOCKED_GOAL, GOAL, MOVE_PX, UNREACHED, search

LOOK_AROUND_TILES = 3
"""How far a point on a blocked tile looks for footing: enough to leave any player's building."""


class DistanceMap:
    """The way to a goal from every tile, for one body. `Paths` makes these."""

    def __init__(
        self, footing: Footing, goals: FloatGrid, cost: FloatGrid | None, goal_px: Point | None
    ) -> None:
        self.px = goals
        """By tile: the distance to the goal, stretched by any cost, and inf if there is no way."""
        self.goal_px = goal_px
        """None if the goal is a set of tiles."""
        self._steps = search(footing.moves, self.px, cost)
        self._footing = footing
        self._changes_checked = len(footing.changes)
        self._stale = False

    @property
    def stale(self) -> bool:
        """Whether an obstacle has come or gone at its goal or on ground that it reaches."""
        changes = self._footing.changes
        while not self._stale and self._changes_checked < len(changes):
            self._stale = bool(self._steps.take(changes[self._changes_checked]).min() < UNREACHED)
            self._changes_checked += 1
        return self._stale

    @property
    def nbytes(self) -> int:
        return self.px.nbytes + self._steps.nbytes

    def at(self, point_px: Point) -> float:
        """The distance from a point. One on a blocked tile goes by the nearest footing."""
        return _measure_one(self.px, self._steps, int(point_px[0]), int(point_px[1]))

    def at_many(self, xs: Ints, ys: Ints) -> Floats:
        result = np.empty(len(xs), np.float32)
        _measure(self.px, self._steps, *_as_ints(xs, ys), result)
        return result

    def waypoints(self, xs: Ints, ys: Ints, tiles: int = 10) -> IntGrid:
        """For each position, a place to stand about `tiles` further along the way.

        A goal point is given itself when it is near, and when there is no way to it. With no way
        to a set of tiles, the waypoint is the position.
        """
        xs, ys = _as_ints(xs, ys)
        result = np.empty((len(xs), 2), np.int32)
        stand = self._footing.stand_x, self._footing.stand_y
        goal_x, goal_y = self.goal_px or (-1, -1)
        _follow(self.px, self._steps, *stand, xs, ys, tiles * TILE_PX, goal_x, goal_y, result)
        return result

    def waypoint(self, point_px: Point, tiles: int = 10) -> Point:
        stand, goal_px = (self._footing.stand_x, self._footing.stand_y), self.goal_px or (-1, -1)
        x, y = int(point_px[0]), int(point_px[1])
        return _follow_one(self.px, self._steps, *stand, x, y, tiles * TILE_PX, *goal_px)

    def path(self, point_px: Point) -> list[Point]:
        """Places to stand, a tile or two apart, from a point to the goal. Empty with no way."""
        stand = self._footing.stand_x, self._footing.stand_y
        found = _trace(self.px, self._steps, *stand, int(point_px[0]), int(point_px[1]))
        points: list[Point] = list(zip(*found.tolist(), strict=True))
        return [*points, self.goal_px] if points and self.goal_px else points


def _as_ints(xs: Ints, ys: Ints) -> tuple[Ints, Ints]:
    if len(xs) != len(ys):
        raise ValueError(f"{len(xs)} xs but {len(ys)} ys")
    return np.array(xs, np.int32), np.array(ys, np.int32)


@subroutine
def _gap_px(x: int, y: int, x_px: int, y_px: int) -> float:
    dx, dy = (x + 0.5) * TILE_PX - x_px, (y + 0.5) * TILE_PX - y_px
    return math.sqrt(dx * dx + dy * dy)


@subroutine
def _entry(px: FloatGrid, steps: ByteGrid, x_px: int, y_px: int) -> Point:
    """The tile where a point joins the map, or (-1, -1) if it is cut off from the goal."""
    width, height = px.shape
    x, y = min(max(x_px // TILE_PX, 0), width - 1), min(max(y_px // TILE_PX, 0), height - 1)
    if steps[x, y] <= GOAL:
        return x, y
    if steps[x, y] == UNREACHED:
        return -1, -1
    left, right = max(x - LOOK_AROUND_TILES, 0), min(x + LOOK_AROUND_TILES + 1, width)
    top, bottom = max(y - LOOK_AROUND_TILES, 0), min(y + LOOK_AROUND_TILES + 1, height)
    nearest_px = np.inf
    for i in range(left, right):
        for j in range(top, bottom):
            if steps[i, j] != BLOCKED and steps[i, j] != BLOCKED_GOAL:
                nearest_px = min(nearest_px, _gap_px(i, j, x_px, y_px))
    best_x, best_y, best_px = -1, -1, np.inf
    for i in range(left, right):
        for j in range(top, bottom):
            gap_px = _gap_px(i, j, x_px, y_px)
            # The very nearest may be a pocket between buildings; much farther is across a wall.
            if gap_px <= nearest_px + TILE_PX and px[i, j] + gap_px < best_px:
                best_x, best_y, best_px = i, j, px[i, j] + gap_px
    return best_x, best_y


@subroutine
def _distance_px(px: FloatGrid, steps: ByteGrid, x_px: int, y_px: int) -> float:
    x, y = _entry(px, steps, x_px, y_px)
    if x < 0:
        return np.inf
    is_aside = (x != x_px // TILE_PX or y != y_px // TILE_PX) and steps[x, y] != GOAL
    return px[x, y] + (_gap_px(x, y, x_px, y_px) if is_aside else 0.0)


@kernel
def _measure_one(px: FloatGrid, steps: ByteGrid, x: int, y: int) -> float:
    return _distance_px(px, steps, x, y)


@kernel
def _measure(px: FloatGrid, steps: ByteGrid, xs: Ints, ys: Ints, result: Floats) -> None:
    for i in range(len(xs)):
        result[i] = _distance_px(px, steps, xs[i], ys[i])


@subroutine
def _ahead(
    px: FloatGrid,
    steps: ByteGrid,
    stands: tuple[ShortGrid, ShortGrid],
    at_px: Point,
    left_px: float,
    goal_px: Point,
) -> Point:
    x, y = _entry(px, steps, at_px[0], at_px[1])
    while x >= 0 and steps[x, y] != GOAL and left_px > TILE_PX // 2:
        step = steps[x, y]
        x, y, left_px = x - MOVE_X[step], y - MOVE_Y[step], left_px - MOVE_PX[step]
    if goal_px[0] >= 0 and (x < 0 or steps[x, y] == GOAL):
        return goal_px
    return at_px if x < 0 else (stands[0][x, y] + 0, stands[1][x, y] + 0)


@kernel
def _follow_one(
    px: FloatGrid,
    steps: ByteGrid,
    stand_x: ShortGrid,
    stand_y: ShortGrid,
    x: int,
    y: int,
    ahead_px: float,
    goal_x: int,
    goal_y: int,
) -> Point:
    return _ahead(px, steps, (stand_x, stand_y), (x, y), ahead_px, (goal_x, goal_y))


@kernel
def _follow(
    px: FloatGrid,
    steps: ByteGrid,
    stand_x: ShortGrid,
    stand_y: ShortGrid,
    xs: Ints,
    ys: Ints,
    ahead_px: float,
    goal_x: int,
    goal_y: int,
    result: IntGrid,
) -> None:
    for i in range(len(xs)):
        at_px = xs[i] + 0, ys[i] + 0  # as wide as the other numbers
        result[i, 0], result[i, 1] = _ahead(
            px, steps, (stand_x, stand_y), at_px, ahead_px, (goal_x, goal_y)
        )


@kernel
def _trace(
    px: FloatGrid, steps: ByteGrid, stand_x: ShortGrid, stand_y: ShortGrid, x_px: int, y_px: int
) -> IntGrid:
    """A row of xs and a row of ys, as far as the goal's tile."""
    points, count = np.empty((2, px.size), np.int32), 0
    x, y = _entry(px, steps, x_px, y_px)
    while x >= 0:
        points[0, count], points[1, count], step = stand_x[x, y], stand_y[x, y], steps[x, y]
        count += 1
        if step == GOAL:
            break
        x, y = x - MOVE_X[step], y - MOVE_Y[step]
    return points[:, :count]
