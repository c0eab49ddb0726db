"""Image operations on grids indexed [x, y]. Labels count from 0, and -1 is no label."""

import math

import numpy as np

from bot.rules.maps import TILE_PX, WALK_PX, Point
from bot.runtime.arrays import BoolGrid, IntGrid, ShortGrid
from bot.runtime.kernels import kernel, subroutine

CELLS_PER_TILE = TILE_PX // WALK_PX
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))

Window = tuple[slice, slice]


def window(left: int, top: int, right: int, bottom: int, margin: int = 0) -> Window:
    """The index of a box, whose right and bottom are inclusive, cut off at the grid's edges."""
    return (
        slice(max(left - margin, 0), max(right + margin + 1, 0)),
        slice(max(top - margin, 0), max(bottom + margin + 1, 0)),
    )


def tile_of(point_px: Point, size_tiles: tuple[int, ...]) -> Point:
    """The tile under a point, or the nearest one to a point off the map."""
    x, y = int(point_px[0]) // TILE_PX, int(point_px[1]) // TILE_PX
    return min(max(x, 0), size_tiles[0] - 1), min(max(y, 0), size_tiles[1] - 1)


def fits(mask: BoolGrid, width: int, height: int) -> BoolGrid:
    """Where a box with that top-left corner lies wholly inside the mask."""
    padded = np.pad(mask, ((0, width - 1), (0, height - 1)))
    columns = np.logical_and.reduce([padded[x : x + mask.shape[0]] for x in range(width)])
    return np.logical_and.reduce([columns[:, y : y + mask.shape[1]] for y in range(height)])


def components(mask: BoolGrid) -> tuple[IntGrid, int]:
    """Label the parts of a mask that touch side to side, and count them."""
    labels = np.full(mask.shape, -1, np.int32)
    return labels, _label(np.ascontiguousarray(mask), labels, _queue_for(labels))


def extents(labels: IntGrid, count: int) -> IntGrid:
    """A row for each label: size, left, top, right, bottom."""
    rows = np.tile(np.array([0, *labels.shape, 0, 0], np.int32), (count, 1))
    _measure(labels, rows)
    return rows


def spread(labels: IntGrid, through: BoolGrid) -> IntGrid:
    """Give each cell of `through` the label that reaches it in the fewest steps."""
    grown = labels.copy()
    _spread(grown, through, _queue_for(labels))
    return grown


def clearance_px(mask: BoolGrid) -> ShortGrid:
    """The straight distance from each walk cell to the nearest one outside the mask.

    The mask's outermost cells must be false.
    """
    result = np.empty(mask.shape, np.int16)
    _clearance(mask, result, np.empty((2, mask.shape[1]), np.int32))
    return result


def tile_labels(cells: IntGrid) -> IntGrid:
    """For each tile, the label of most of its labelled walk cells."""
    tiles = np.empty([side // CELLS_PER_TILE for side in cells.shape], np.int32)
    _vote(cells, tiles)
    return tiles


def _queue_for(grid: IntGrid) -> ShortGrid:
    return np.empty((grid.size, 2), np.int16)


@subroutine
def _flood(labels: IntGrid, mask: BoolGrid, queue: ShortGrid, tail: int) -> None:
    width, height = labels.shape
    head = 0
    while head < tail:
        x, y = queue[head, 0], queue[head, 1]
        head += 1
        for dx, dy in SIDES:
            nx, ny = x + dx, y + dy
            if 0 <= nx < width and 0 <= ny < height and labels[nx, ny] < 0 and mask[nx, ny]:
                labels[nx, ny] = labels[x, y]
                queue[tail, 0], queue[tail, 1] = nx, ny
                tail += 1


@kernel
def _label(mask: BoolGrid, labels: IntGrid, queue: ShortGrid) -> int:
    count = 0
    for x in range(mask.shape[0]):
        for y in range(mask.shape[1]):
            if mask[x, y] and labels[x, y] < 0:
                labels[x, y] = count
                queue[0, 0], queue[0, 1] = x, y
                count += 1
                _flood(labels, mask, queue, np.int64(1))  # type: ignore[arg-type]
    return count


@kernel
def _spread(labels: IntGrid, through: BoolGrid, queue: ShortGrid) -> None:
    tail = 0
    for x in range(labels.shape[0]):
        for y in range(labels.shape[1]):
            if labels[x, y] >= 0:
                queue[tail, 0], queue[tail, 1] = x, y
                tail += 1
    _flood(labels, through, queue, tail)


@kernel
def _measure(labels: IntGrid, rows: IntGrid) -> None:
    for x in range(labels.shape[0]):
        for y in range(labels.shape[1]):
            label = labels[x, y]
            if label >= 0:
                rows[label, 0] += 1
                rows[label, 1] = min(rows[label, 1], x)
                rows[label, 2] = min(rows[label, 2], y)
                rows[label, 3] = x
                rows[label, 4] = max(rows[label, 4], y)


@kernel
def _clearance(mask: BoolGrid, result: ShortGrid, scratch: IntGrid) -> None:
    """Meijster's exact transform: distances along x, then their lower envelope along y."""
    width, height = mask.shape
    for x in range(width):
        for y in range(height):
            result[x, y] = result[x - 1, y] + 1 if mask[x, y] else 0
    for x in range(width - 2, -1, -1):
        for y in range(height):
            result[x, y] = min(result[x, y], result[x + 1, y] + 1)
    sources, squares = scratch[0], scratch[1]
    for x in range(width):
        top = 0
        for y in range(height):
            square = result[x, y] * result[x, y] + y * y
            while top >= 2:
                a, b = sources[top - 2], sources[top - 1]
                rise = squares[top - 1] - squares[top - 2]
                if rise * (y - b) < (square - squares[top - 1]) * (b - a):
                    break
                top -= 1
            sources[top], squares[top] = y, square
            top += 1
        at = 0
        for y in range(height):
            while at + 1 < top and (
                squares[at + 1] - squares[at] <= 2 * y * (sources[at + 1] - sources[at])
            ):
                at += 1
            result[x, y] = int(WALK_PX * math.sqrt(squares[at] + y * (y - 2 * sources[at])) + 0.5)


@kernel
def _vote(cells: IntGrid, tiles: IntGrid) -> None:
    for x in range(tiles.shape[0]):
        for y in range(tiles.shape[1]):
            winner, lead = -1, 0
            for i in range(CELLS_PER_TILE):
                for j in range(CELLS_PER_TILE):
                    label = cells[x * CELLS_PER_TILE + i, y * CELLS_PER_TILE + j]
                    if label >= 0:
                        if lead == 0:
                            winner = label
                        lead += 1 if label == winner else -1
            tiles[x, y] = winner
