"""Zero-copy views of the shared block, and the text in it."""

import re
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from bot.bridge.layout import GAME_DATA
from bot.runtime.errors import InputError

_COLOR_CODES = re.compile(r"[\x00-\x1f\x7f]")


class Memory:
    """Each `GameData` field as a writable view: `memory["units"]`, `memory["frameCount"][()]`."""

    def __init__(self, buffer: Any = None) -> None:
        self.buffer = np.zeros(GAME_DATA.itemsize, np.uint8) if buffer is None else buffer
        # Unlike np.ndarray, frombuffer pins a mapping, so closing it cannot leave views dangling.
        block = np.frombuffer(self.buffer, GAME_DATA, count=1).reshape(())
        self._fields = {name: block[name] for name in GAME_DATA.names or ()}

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self._fields[name][...] = value

    def number(self, name: str) -> int:
        return int(self._fields[name])

    def text(self, name: str) -> str:
        return decode(self._fields[name].item())


def decode(raw: bytes) -> str:
    """A name without its colour codes. Windows sends CP949; OpenBW sends UTF-8, and may cut it."""
    raw = raw.partition(b"\0")[0]
    try:
        text = raw.decode()
    except UnicodeDecodeError as error:
        cut_short = error.reason == "unexpected end of data"
        text = raw[: error.start].decode() if cut_short else raw.decode("cp949", "ignore")
    return _COLOR_CODES.sub("", text).strip()


def read_dump(path: Path) -> Memory:
    """A `.frame0.bin` file: one zlib stream of the whole block."""
    stream = zlib.decompressobj()
    try:
        with path.open("rb") as file:
            block = stream.decompress(file.read(GAME_DATA.itemsize), GAME_DATA.itemsize + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except zlib.error:
        block = b""
    if len(block) != GAME_DATA.itemsize or stream.unused_data:
        raise InputError(f"{path}: not a whole frame-0 dump of BWAPI 4.2 to 4.4")
    return Memory(bytearray(block))
