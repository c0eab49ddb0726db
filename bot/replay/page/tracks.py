"""Units over a run of frames, as the 16-bit numbers that the page's `replayUnits` reads.

For each frame comes the count of units that changed. Each of those is its id, a mask of the
columns that changed, and by how much each did. A unit whose flags are zero is gone.
"""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from bot.bridge.observation import MAX_UNITS, UNIT, UnitRows
from bot.runtime.arrays import Ints, ShortGrid, array_of
from bot.runtime.kernels import kernel, subroutine

COLUMNS = (
    *("flags", "x", "y", "facing", "cooldown", "hp", "shields", "order", "target", "energy"),
    *("resources", "type", "side", "transport", "becomes"),
)
FLAGS = ("readable", "completed", "cloaked", "burrowed", "detected", "lifted", "disabled", "fake")
FACINGS = 16
"""Directions, clockwise from east."""
_WIDTH = len(COLUMNS)

_Shorts = Annotated[NDArray[np.int16], array_of(np.int16)]


class UnitTrack:
    def __init__(self, sides: NDArray[np.int32]) -> None:
        self._sides = sides
        self._shown = np.zeros((MAX_UNITS, _WIDTH), np.int16)
        self._before = np.zeros(0, UNIT)
        self._numbers = np.zeros(1 << 16, np.int16)
        self._size = 0

    def add(self, rows: NDArray[np.void]) -> None:
        room = self._size + 1 + (len(rows) + len(self._before)) * (_WIDTH + 2)
        if room > len(self._numbers):
            self._numbers = np.resize(self._numbers, 2 * room)
        self._size = _add(rows, self._before, self._sides, self._shown, self._numbers, self._size)
        self._before = rows

    def tobytes(self) -> bytes:
        return self._numbers[: self._size].astype("<i2").tobytes()


@kernel
def _add(
    rows: UnitRows, before: UnitRows, sides: Ints, shown: ShortGrid, out: _Shorts, start: int
) -> int:
    """Write one frame at `start`, bring `shown` up to date, and return where the frame ends."""
    at, now = start + 1, np.zeros(_WIDTH, np.int16)
    present = np.zeros(len(shown), np.bool_)
    out[start] = 0
    for index in range(len(rows) + len(before)):
        is_old = index >= len(rows)
        row = before[index - len(rows)] if is_old else rows[index]
        unit = row.id % len(shown)
        if present[unit]:
            continue
        present[unit] = True
        _read(row, sides, now)
        if is_old:
            now[0] = 0
        mask, end = 0, at + 2
        for column in range(_WIDTH):
            if now[column] != shown[unit, column]:
                out[end] = now[column] - shown[unit, column]
                shown[unit, column] = now[column]
                mask, end = mask | 1 << column, end + 1
        if mask:
            out[at], out[at + 1], at = unit, mask, end
            out[start] += 1
    return at


@subroutine
def _read(row: np.record, sides: Ints, now: _Shorts) -> None:
    """In the order of `COLUMNS` and `FLAGS`."""
    now[0] = 1 | row.completed << 1 | row.cloaked << 2 | row.burrowed << 3 | row.detected << 4
    now[0] |= row.lifted << 5 | row.disabled << 6 | row.hallucination << 7
    now[1], now[2], now[3] = row.x, row.y, round(row.angle * FACINGS / math.tau) % FACINGS
    now[4], now[5], now[6] = row.cooldown, min(row.hp, 32767), row.shields
    now[7], now[8], now[9] = row.order, row.target, row.energy
    now[10], now[11] = min(row.resources, 32767), row.type
    now[12], now[13], now[14] = sides[row.player % len(sides)], row.transport, row.build_type
