"""Lossless coding of what changed since the previous frame, for tables of rows and for grids."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from bot.runtime.arrays import Bools, IntGrid, Ints, array_of
from bot.runtime.kernels import kernel, subroutine

MAX_WORDS = 62
"""Of four bytes in a row, so that one integer can say which of them changed."""
SLOTS = 16_384
"""A row is predicted from the last row whose id was the same modulo this."""

DIFFERENCE, TREND, VERBATIM = 0, 1, 2
"""How a word is stored: against its last value, against its last rate of change, or whole."""
_TRENDING = ("x", "y", "cooldown", "build_frames_left", "work_frames_left", "frames_left")
_BUSIEST = ("id", "x", "y", "vx", "vy", "angle", "cooldown")
_MAX_NUMBER_BYTES = 10

_Bytes = Annotated[NDArray[np.uint8], array_of(np.uint8)]


def describe(dtype: np.dtype[Any]) -> dict[str, Any]:
    """A row's layout and coding, as plain data from which any release can build a `RowCoder`."""
    fields = {name: (spec[0].str, spec[1]) for name, spec in (dtype.fields or {}).items()}
    methods = dict.fromkeys([fields[name][1] // 4 for name in _BUSIEST if name in fields], VERBATIM)
    methods.update(dict.fromkeys(range(dtype.itemsize // 4), VERBATIM))
    for name, (kind, offset) in fields.items():
        if kind == "<i4":
            methods[offset // 4] = TREND if name in _TRENDING else DIFFERENCE
    return {"fields": fields, "words": list(methods.items())}


class RowCoder:
    """Packs, or unpacks, one table a frame. The first field of a row is its id.

    Rows unpack as `usual` itself if that is what was described, which spares comparing them.
    """

    def __init__(self, description: dict[str, Any], usual: np.dtype[Any] | None = None) -> None:
        self._words = np.array(description["words"], np.int32).reshape(-1, 2)
        width = len(self._words)
        if not 0 < width <= MAX_WORDS or sorted(self._words[:, 0]) != list(range(width)):
            raise ValueError("bad row layout")
        fields = description["fields"]
        kinds = [plain_dtype(kind) for kind, _ in fields.values()]
        offsets = [offset for _, offset in fields.values()]
        self.dtype = np.dtype(
            {"names": list(fields), "formats": kinds, "offsets": offsets, "itemsize": width * 4}
        )
        if usual is not None and usual == self.dtype:
            self.dtype = usual
        self._last = np.zeros((SLOTS, width), np.int32)
        self._rate = np.zeros((SLOTS, width), np.int32)
        self._next_id = np.zeros(SLOTS + 1, np.int32)
        self._buffer = np.zeros(0, np.uint8)

    def pack(self, rows: NDArray[np.void]) -> bytes:
        table = np.ndarray((len(rows), len(self._words)), np.int32, np.ascontiguousarray(rows))
        room = (table.size + 2 * len(table)) * _MAX_NUMBER_BYTES
        if len(self._buffer) < room:
            self._buffer = np.zeros(2 * room, np.uint8)
        size = _pack(table, self._words, self._last, self._rate, self._next_id, self._buffer)
        return self._buffer[:size].tobytes()

    def unpack(self, packed: bytes, count: int) -> NDArray[np.void]:
        if not 0 <= count <= SLOTS:
            raise ValueError("too many rows")
        table = np.empty((count, len(self._words)), np.int32)
        source = np.frombuffer(bytearray(packed), np.uint8)
        _unpack(table, self._words, self._last, self._rate, self._next_id, source)
        return np.frombuffer(table, self.dtype)


class GridCoder:
    """Packs, or unpacks, a grid of booleans as the gaps between the cells that flipped."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self.grid = np.zeros(shape, np.bool_)
        self._last = self.grid.tobytes()

    def pack(self, grid: NDArray[np.bool_]) -> bytes:
        before, self._last = self._last, grid.tobytes()
        if before == self._last:
            return b""
        flipped = np.frombuffer(before, np.bool_) != np.frombuffer(self._last, np.bool_)
        cells = flipped.nonzero()[0].astype("<u2")
        cells[1:] -= cells[:-1].copy()
        return cells.tobytes()

    def unpack(self, packed: bytes) -> None:
        if packed and not _flip(self.grid.reshape(-1), np.frombuffer(bytearray(packed), np.uint8)):
            raise ValueError("a cell off the grid")


def plain_dtype(name: str) -> np.dtype[Any]:
    """A stored type, which may only be a number or a boolean."""
    dtype = np.dtype(str(name))
    if dtype.kind not in "biuf":
        raise ValueError(f"bad field type {name}")
    return dtype


# A packed table lists only the rows that differ from their prediction. Each is the count of rows
# skipped before it, a mask of its surprising words in the order of `words`, and those words.
# The id is predicted to be the one that last followed the previous row's.


@kernel
def _pack(
    table: IntGrid, words: IntGrid, last: IntGrid, rate: IntGrid, next_id: Ints, out: _Bytes
) -> int:
    at, skipped, previous = 0, 0, SLOTS
    surprises = np.empty(len(words), np.int32)
    for row in range(len(table)):
        slot = table[row, 0] & (SLOTS - 1)
        surprises[0] = table[row, 0] - next_id[previous]
        mask = 1 if surprises[0] else 0
        next_id[previous], previous = table[row, 0], slot
        for bit in range(1, len(words)):
            word = words[bit, 0]
            change = table[row, word] - last[slot, word]
            surprises[bit] = change - rate[slot, word]
            if surprises[bit]:
                mask |= 1 << bit
                last[slot, word] = table[row, word]
                if words[bit, 1] == TREND:
                    rate[slot, word] = change
            elif change:
                last[slot, word] = table[row, word]
        if mask == 0:
            skipped += 1
            continue
        at = _put(out, _put(out, at, skipped), mask)
        skipped = 0
        for bit in range(len(words)):
            if mask >> bit & 1 and bit and words[bit, 1] == VERBATIM:
                for shift in range(0, 32, 8):
                    out[at] = table[row, words[bit, 0]] >> shift & 255
                    at += 1
            elif mask >> bit & 1:
                surprise = np.int64(surprises[bit])
                at = _put(out, at, surprise << 1 ^ surprise >> 63)
    return at


@kernel
def _unpack(
    table: IntGrid, words: IntGrid, last: IntGrid, rate: IntGrid, next_id: Ints, source: _Bytes
) -> None:
    at, listed, previous = 0, -1, SLOTS
    for row in range(len(table)):
        if listed < row and at < len(source):
            skipped, at = _take(source, at)
            listed = row + skipped
        mask = 0
        if listed == row:
            mask, at = _take(source, at)
        if mask & 1:
            number, at = _take(source, at)
            next_id[previous] += number >> 1 ^ -(number & 1)
        unit = next_id[previous]
        slot = previous = unit & (SLOTS - 1)
        now, trend = last[slot], rate[slot]
        for word in range(len(now)):
            now[word] += trend[word]
        bit = 1
        while bit < len(words) and mask >> bit:
            word = words[bit, 0]
            if mask >> bit & 1 and words[bit, 1] == VERBATIM:
                whole = np.int64(0)
                for shift in range(0, 32, 8):
                    whole += np.int64(source[at]) << shift if at < len(source) else 0
                    at += 1
                now[word] = whole
            elif mask >> bit & 1:
                number, at = _take(source, at)
                now[word] += number >> 1 ^ -(number & 1)
                if words[bit, 1] == TREND:
                    trend[word] += number >> 1 ^ -(number & 1)
            bit += 1
        for word in range(len(now)):
            table[row, word] = now[word]
        table[row, 0] = unit


@kernel
def _flip(cells: Bools, gaps: _Bytes) -> bool:
    """Each gap is two bytes, the lower first. Says whether all were within the grid."""
    cell = 0
    for at in range(0, len(gaps) - 1, 2):
        cell += gaps[at] + 256 * gaps[at + 1]
        if cell >= len(cells):
            return False
        cells[cell] = not cells[cell]
    return True


@subroutine
def _put(out: _Bytes, at: int, number: Any) -> int:
    """Write a number seven bits a byte, lowest first."""
    while number > 127:
        out[at] = number & 127 | 128
        number >>= 7
        at += 1
    out[at] = number
    return at + 1


@subroutine
def _take(source: _Bytes, at: int) -> tuple[int, int]:
    number, shift = 0, 0
    while at < len(source) and shift < 63:
        number |= int(source[at] & 127) << shift
        shift += 7
        at += 1
        if source[at - 1] < 128:
            break
    return number, at
