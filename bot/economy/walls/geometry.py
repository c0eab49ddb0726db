"""Collision boxes, the gaps between them, and where a unit can get to among them, to the pixel."""

from dataclasses import dataclass

import numpy as np

from bot.economy.room import standing_room
from bot.economy.sites import Footprint, center_px
from bot.rules import TILE_PX, WALK_PX, Point, units
from bot.runtime.arrays import BoolGrid, Bools, IntGrid, Ints
from bot.runtime.kernels import kernel, subroutine

Boxes = IntGrid
"""Rows of left, top, right and bottom, in pixels. The last two lie just past the box."""

_BLOCKED, _UNREACHED = -2, -1
_STEPS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])


def boxes_at(kinds: Ints, xs: Ints, ys: Ints) -> Boxes:
    """The collision boxes of units with these centres."""
    edges = [xs - units.LEFT_PX[kinds], ys - units.UP_PX[kinds]]
    edges += [xs + units.RIGHT_PX[kinds] + 1, ys + units.DOWN_PX[kinds] + 1]
    return np.stack(edges, axis=1).astype(np.int32)


def boxes_of(footprints: list[Footprint]) -> Boxes:
    rows = np.array([(kind, *center_px(kind, tile)) for kind, tile in footprints], np.int32)
    return boxes_at(*rows.reshape(-1, 3).T)


def grown(boxes: Boxes, margin_px: int) -> Boxes:
    return boxes + np.array([-margin_px, -margin_px, margin_px, margin_px], np.int32)


def rounded_out(boxes: Boxes) -> Boxes:
    """To whole walk cells, which is how our distance maps see them."""
    return (boxes + np.array([0, 0, WALK_PX - 1, WALK_PX - 1], np.int32)) // WALK_PX * WALK_PX


@subroutine
def gap_px(a: Ints, b: Ints) -> int:
    """The side of the largest square that passes between two boxes; negative if they overlap."""
    return int(max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]))


def narrowest(a: Boxes, b: Boxes) -> tuple[int, tuple[Point, Point]]:
    """The gap between two sets of boxes, and a line across it."""
    apart = np.maximum(a[:, None, :2] - b[None, :, 2:], b[None, :, :2] - a[:, None, 2:]).clip(0)
    rank = 1000 * apart.max(axis=2) + apart.min(axis=2)
    i, j = divmod(int(rank.argmin()), len(b))
    start, end = [], []
    for axis in (0, 1):
        (a_low, a_high), (b_low, b_high) = a[i, axis::2].tolist(), b[j, axis::2].tolist()
        middle = (max(a_low, b_low) + min(a_high, b_high)) // 2
        start.append(min(max(middle, a_low), a_high))
        end.append(min(max(middle, b_low), b_high))
    return int(apart[i, j].max()), ((start[0], start[1]), (end[0], end[1]))


@dataclass
class Reach:
    """Where a unit's top-left corner gets to, sampled wherever that can make a difference."""

    xs: Ints
    ys: Ints
    steps: IntGrid
    size_px: int
    exit: Point | None
    """The sample at which it first got outside."""

    def covers(self, xs_px: Ints, ys_px: Ints) -> Bools:
        """Whether it gets to each of these points with its centre."""
        return self._steps_at(xs_px, ys_px) >= 0

    def fits(self, xs_px: Ints, ys_px: Ints) -> Bools:
        """Whether it has room at each, even if it cannot get there."""
        return self._steps_at(xs_px, ys_px) != _BLOCKED

    def _steps_at(self, xs_px: Ints, ys_px: Ints) -> Ints:
        half = self.size_px // 2
        i = (np.searchsorted(self.xs, xs_px - half, "right") - 1).clip(0)
        j = (np.searchsorted(self.ys, ys_px - half, "right") - 1).clip(0)
        return np.asarray(self.steps[i, j])

    def has_pocket_by(self, box: Ints) -> bool:
        """Whether there is room beside a box that it cannot get to, or out of."""
        left, right = np.searchsorted(self.xs, [box[0] - self.size_px - WALK_PX, box[2] + WALK_PX])
        top, bottom = np.searchsorted(self.ys, [box[1] - self.size_px - WALK_PX, box[3] + WALK_PX])
        return bool((self.steps[left:right, top:bottom] == _UNREACHED).any())

    def way_out(self) -> list[Point]:
        """The centres along a shortest way, from the outside in."""
        if self.exit is None:
            return []
        (i, j), half, way = self.exit, self.size_px // 2, []
        while (step := int(self.steps[i, j])) > 0:
            way.append((int(self.xs[i]) + half, int(self.ys[j]) + half))
            turns = ((i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1))[:: 1 if step % 2 else -1]
            i, j = next(
                (x, y)
                for x, y in turns
                if 0 <= x < len(self.xs) and 0 <= y < len(self.ys) and self.steps[x, y] == step - 1
            )
        return way


class Ground:
    """The part of a map that is not `outside`, with its fixed obstacles."""

    def __init__(self, walkable: BoolGrid, neutrals: Boxes, outside: BoolGrid, tiles: Ints) -> None:
        """`tiles` is the box of tiles to look at. All beyond it counts as outside too."""
        left, top, right, bottom = tiles.tolist()
        self._walkable = walkable
        self._outside = np.ones_like(outside)
        self._outside[left:right, top:bottom] = outside[left:right, top:bottom]
        last = np.array(outside.shape)
        self._low = np.maximum(tiles[:2] - 1, 0) * TILE_PX
        self._high = np.minimum(tiles[2:] + 1, last) * TILE_PX
        near = (neutrals[:, 2:] > self._low) & (neutrals[:, :2] < self._high)
        self.neutrals: Boxes = neutrals[near.all(axis=1)]
        self._standing: dict[int, BoolGrid] = {}

    def flood(self, size_px: int, boxes: Boxes, from_px: list[Point], whole: bool = False) -> Reach:
        """For a square unit of whole walk cells. It stops on getting outside, unless `whole`."""
        if size_px not in self._standing:
            self._standing[size_px] = standing_room(self._walkable, size_px // WALK_PX)
        boxes = np.concatenate([self.neutrals, boxes])
        xs, ys = (self._samples(axis, boxes) for axis in (0, 1))
        steps = np.empty((len(xs), len(ys)), np.int32)
        _find_room(self._standing[size_px], boxes, size_px, xs, ys, steps)
        seeds = np.array(from_px, np.int32) - size_px // 2
        found = _flood(self._outside, seeds, size_px // 2, whole, xs, ys, steps)
        return Reach(xs, ys, steps, size_px, divmod(found, len(ys)) if found >= 0 else None)

    def _samples(self, axis: int, boxes: Boxes) -> Ints:
        """Free room always begins at a walk cell's edge or just past a box, so these are exact."""
        low, high = int(self._low[axis]), int(self._high[axis])
        is_sample = np.zeros(high - low, np.bool_)
        is_sample[::WALK_PX] = True
        is_sample[(boxes[:, 2 + axis] - low).clip(0, high - low - WALK_PX)] = True
        return (np.flatnonzero(is_sample) + low).astype(np.int32)


@kernel
def _find_room(
    standing: BoolGrid, boxes: Boxes, size_px: int, xs: Ints, ys: Ints, steps: IntGrid
) -> None:
    for i in range(len(xs)):
        first, last = standing[xs[i] // WALK_PX], standing[(xs[i] + WALK_PX - 1) // WALK_PX]
        for j in range(len(ys)):
            y0, y1 = ys[j] // WALK_PX, (ys[j] + WALK_PX - 1) // WALK_PX
            fits = first[y0] & first[y1] & last[y0] & last[y1]
            steps[i, j] = _UNREACHED if fits else _BLOCKED
    for box in boxes:
        top, bottom = _rank(ys, box[1] - size_px + 1), _rank(ys, box[3])
        for i in range(_rank(xs, box[0] - size_px + 1), _rank(xs, box[2])):
            for j in range(top, bottom):
                steps[i, j] = _BLOCKED


@subroutine
def _rank(samples: Ints, value: int) -> int:
    """How many samples are below a value."""
    count = max(min((value - samples[0]) // WALK_PX, len(samples)), 0)
    while count < len(samples) and samples[count] < value:
        count += 1
    return int(count)


@kernel
def _flood(
    outside: BoolGrid, seeds: IntGrid, half: int, whole: bool, xs: Ints, ys: Ints, steps: IntGrid
) -> int:
    queue = np.empty((steps.size, 2), np.int16)
    head, tail, found = 0, 0, -1
    for seed in seeds:
        i, j = min(_rank(xs, seed[0]), len(xs) - 1), min(_rank(ys, seed[1]), len(ys) - 1)
        if steps[i, j] == _UNREACHED:
            steps[i, j], queue[tail, 0], queue[tail, 1] = 0, i, j
            tail += 1
    while head < tail:
        i, j = queue[head, 0], queue[head, 1]
        head += 1
        if outside[(xs[i] + half) // TILE_PX, (ys[j] + half) // TILE_PX]:
            found = i * len(ys) + j if found < 0 else found
            if not whole:
                break
            continue
        for step in range(4):
            x, y = i + _STEPS[step, 0], j + _STEPS[step, 1]
            if 0 <= x < len(xs) and 0 <= y < len(ys) and steps[x, y] == _UNREACHED:
                steps[x, y], queue[tail, 0], queue[tail, 1] = steps[i, j] + 1, x, y
                tail += 1
    return int(found)
