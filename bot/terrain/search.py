"""Shortest paths from a set of goal tiles to every other tile."""

import numpy as np

from bot.rules.maps import TILE_PX
from bot.runtime.arrays import ByteGrid, FloatGrid, IntGrid
from bot.runtime.kernels import kernel
from bot.terrain.footing import MOVE_PARTS, MOVE_X, MOVE_Y, STANDS

# What a tile holds in `steps`, if not the move by which the search reached it.
GOAL, BLOCKED_GOAL, UNREACHED, BLOCKED = range(16, 20)

MOVE_PX = (np.hypot(MOVE_X, MOVE_Y) * TILE_PX).astype(np.float32)


def search(moves: IntGrid, px: FloatGrid, cost: FloatGrid | None = None) -> ByteGrid:
    """Fill `px`, which comes with a finite value on each goal, and return each tile's step.

    A move's length is multiplied by the mean `cost` of the tiles that it touches.
    """
    steps = np.empty(px.shape, np.uint8)
    scratch = np.zeros((3, px.size), np.int32)
    height = px.shape[1]
    offsets = MOVE_X * height + MOVE_Y
    table = np.stack([offsets, *offsets[MOVE_PARTS.T]]).astype(np.int32)
    table[1, :4] = 0  # a move to the side touches its two ends, twice each
    _search(moves, px, px if cost is None else cost, cost is not None, steps, table, scratch)
    return steps


def within_areas(moves: IntGrid, areas: IntGrid) -> IntGrid:
    """The moves that end in the area where they start."""
    kept, padded = moves.copy(), np.pad(areas, 2)
    width, height = areas.shape
    for move, (x, y) in enumerate(zip(MOVE_X + 2, MOVE_Y + 2, strict=True)):
        kept[padded[x : x + width, y : y + height] != areas] &= ~(1 << move)
    return kept


@kernel
def _search(
    move_grid: IntGrid,
    px_grid: FloatGrid,
    cost_grid: FloatGrid,
    weighted: bool,
    step_grid: ByteGrid,
    offsets: IntGrid,
    scratch: IntGrid,
) -> None:
    """Dijkstra's search with no heap. Each round settles all of the front that lies within one
    tile of its nearest member, since no move is short enough to improve on those. Where costs
    under 1 make one so, the improved tile joins the front again.
    """
    size = px_grid.size
    moves, px = move_grid.reshape(size), px_grid.reshape(size)
    cost, steps = cost_grid.reshape(size), step_grid.reshape(size)
    front, settling, queued = scratch[0], scratch[1], scratch[2]
    count = 0
    for tile in range(size):
        stands = moves[tile] & STANDS
        if px[tile] == np.inf:
            steps[tile] = UNREACHED if stands else BLOCKED
        elif stands and not (weighted and cost[tile] == np.inf):
            steps[tile], queued[tile], front[count] = GOAL, 1, tile
            count += 1
        else:
            steps[tile], px[tile] = BLOCKED_GOAL, np.inf
    while count:
        nearest = px[front[0]]
        for i in range(count):
            nearest = min(nearest, px[front[i]])
        ready = waiting = 0
        for i in range(count):
            tile = front[i]
            is_ready = px[tile] <= nearest + TILE_PX
            settling[ready] = front[waiting] = tile
            ready += is_ready
            waiting += 1 - is_ready
        count = waiting
        for i in range(ready):
            tile = settling[i]
            queued[tile] = 0
            here, allowed = px[tile], moves[tile]
            for move in range(16):
                if not allowed >> move & 1:
                    continue
                other, length = np.uint32(tile + offsets[0, move]), MOVE_PX[move]
                if weighted:
                    beside = cost[tile + offsets[1, move]] + cost[tile + offsets[2, move]]
                    length *= (cost[tile] + cost[other] + beside) * np.float32(0.25)
                if here + length < px[other]:
                    px[other], steps[other] = here + length, move
                    if not queued[other]:
                        queued[other], front[count] = 1, other
                        count += 1
