"""Where a unit of each size can stand in a tile, and which tiles it can step to from there."""

import enum

import numpy as np

from bot.rules import units
from bot.rules.maps import TILE_PX, WALK_PX
from bot.runtime.arrays import IntGrid, Ints, ShortGrid
from bot.runtime.kernels import kernel, subroutine
from bot.terrain.grids import CELLS_PER_TILE
from bot.terrain.neutrals import Box


class Body(enum.IntEnum):
    """A size of mover. The value is the side, in walk cells, of the square that it needs."""

    AIR = 0
    SMALL = 3
    LARGE = 4


def body_of(unit_type: int) -> Body:
    if units.IS_FLYER[unit_type]:
        return Body.AIR
    side_px = max(units.WIDTH_PX[unit_type], units.HEIGHT_PX[unit_type])
    return Body.SMALL if side_px <= Body.SMALL * WALK_PX else Body.LARGE


# Move 4 + i lies between side i and the next. Knight's moves 8 + i and 12 + i lie between that
# diagonal and those two sides. Sixteen directions are within 2.8% of a straight line; eight, 8.2%.
MOVE_X = np.array([1, 0, -1, 0, 1, -1, -1, 1, 2, -1, -2, 1, 1, -2, -1, 2])
MOVE_Y = np.array([0, 1, 0, -1, 1, 1, -1, -1, 1, 2, -1, -2, 2, 1, -2, -1])
MOVE_PARTS = np.array(
    [(side, side) for side in range(4)]
    + [(side, (side + 1) % 4) for side in range(4)]
    + [(side, 4 + side) for side in range(4)]
    + [((side + 1) % 4, 4 + side) for side in range(4)]
)
"""The two shorter moves that add up to a move. It is allowed when both orders of them are."""
STANDS = 1 << 16
"""Set beside the sixteen move bits of a tile that has room."""

# A tile's spots are bits, 8 * x + y for the walk cell (x, y) within it.
_ALL_SPOTS = 0x0F0F0F0F
_TOP_SPOTS = 0x01010101
_CENTRAL_FIRST = np.array([9, 10, 17, 18, 1, 8, 2, 16, 11, 25, 19, 26, 0, 3, 24, 27])
_REACH_TILES = 3  # a body overhangs its tile by one, and a move spans two


class Footing:
    """One body's view of the map, by tile. `cover` counts the obstacles on each walk cell."""

    def __init__(self, body: Body, cover: ShortGrid) -> None:
        width, height = (side // CELLS_PER_TILE for side in cover.shape)
        self.body = body
        self.moves = np.zeros((width, height), np.int32)
        self.stand_x = np.zeros((width, height), np.int16)
        """With `stand_y`: the pixel nearest the tile's middle where the body has room."""
        self.stand_y = np.zeros((width, height), np.int16)
        self.changes: list[Ints] = []
        """For each update so far, the flat indices of the tiles whose moves it changed."""
        self._spots = np.zeros((width, height), np.int32)
        self._survey(cover, 0, 0, width, height)

    def update(self, cover: ShortGrid, cells: Box) -> None:
        """Follow a change of `cover` within a box."""
        width, height = self.moves.shape
        left, top = (max(cell // CELLS_PER_TILE - _REACH_TILES, 0) for cell in cells[:2])
        right, bottom = (max(cell // CELLS_PER_TILE + _REACH_TILES + 1, 0) for cell in cells[2:])
        before = self.moves[left:right, top:bottom].copy()
        self._survey(cover, left, top, min(right, width), min(bottom, height))
        x, y = np.nonzero(before != self.moves[left:right, top:bottom])
        if len(x):
            self.changes.append(((x + left) * height + y + top).astype(np.int32))

    def _survey(self, cover: ShortGrid, *tiles: int) -> None:
        _find_spots(cover, int(self.body), self._spots, self.stand_x, self.stand_y, *tiles)
        _find_moves(self._spots, self.moves, *tiles)


@subroutine
def _joined(spots: int, first: int) -> int:
    """The spots that connect to the first. The rest lie across a thin wall."""
    while True:
        grown = (first | first << 1 | first >> 1 | first << 8 | first >> 8) & spots
        if grown == first:
            return first
        first = grown


@kernel
def _find_spots(
    cover: ShortGrid,
    side: int,
    spots: IntGrid,
    stand_x: ShortGrid,
    stand_y: ShortGrid,
    left: int,
    top: int,
    right: int,
    bottom: int,
) -> None:
    """A body at a spot takes the square of walk cells that starts one up and one to the left."""
    for x in range(left, right):
        for y in range(top, bottom):
            x0, y0 = x * CELLS_PER_TILE - 1, y * CELLS_PER_TILE - 1
            free = np.int64(0)  # 55 bits, and a plain integer has 32 in a 32-bit entry
            for i in range(max(0, -x0), min(7, cover.shape[0] - x0)):
                for j in range(max(0, -y0), min(7, cover.shape[1] - y0)):
                    free |= np.int64(cover[x0 + i, y0 + j] == 0) << (8 * i + j)
            room = _ALL_SPOTS
            for i in range(side):
                for j in range(side):
                    room &= int(free >> (8 * i + j))
            spots[x, y] = room
            stand_x[x, y], stand_y[x, y] = x * TILE_PX + TILE_PX // 2, y * TILE_PX + TILE_PX // 2
            if room != 0 and room != _ALL_SPOTS:
                for spot in _CENTRAL_FIRST:
                    if room >> spot & 1:
                        spots[x, y] = _joined(room, 1 << spot)
                        to_center_px = (side * WALK_PX - 1) // 2
                        stand_x[x, y] = (x0 + spot // 8) * WALK_PX + to_center_px
                        stand_y[x, y] = (y0 + spot % 8) * WALK_PX + to_center_px
                        break


@kernel
def _find_moves(
    spots: IntGrid, moves: IntGrid, left: int, top: int, right: int, bottom: int
) -> None:
    width, height = spots.shape
    for x in range(left, right):
        for y in range(top, bottom):
            here = spots[x, y]
            bits = STANDS if here else 0
            if x + 1 < width and here >> 24 & spots[x + 1, y]:
                bits |= 1
            if y + 1 < height and here >> 3 & spots[x, y + 1] & _TOP_SPOTS:
                bits |= 2
            if x > 0 and spots[x - 1, y] >> 24 & here:
                bits |= 4
            if y > 0 and spots[x, y - 1] >> 3 & here & _TOP_SPOTS:
                bits |= 8
            moves[x, y] = bits
    for move in range(4, 16):
        a, b = MOVE_PARTS[move, 0], MOVE_PARTS[move, 1]
        for x in range(left, right):
            for y in range(top, bottom):
                if moves[x, y] >> a & moves[x, y] >> b & 1:
                    after_a = moves[x + MOVE_X[a], y + MOVE_Y[a]]
                    after_b = moves[x + MOVE_X[b], y + MOVE_Y[b]]
                    moves[x, y] |= (after_a >> b & after_b >> a & 1) << move
