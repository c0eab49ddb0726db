"""Takes the map out of a `.rep` replay, which carries it whole."""

import io
import struct
from pathlib import Path

from chklib.pkware import PkwareError, explode

from bot.lab.files import write_file
from bot.lab.scenes.scenario import map_file
from bot.matches.maps import MAX_SCENARIO_BYTES
from bot.runtime.errors import InputError

_CHUNK_BYTES = 8192


def copy_map(replay: Path, folder: Path, name: str) -> Path:
    """The map's file in `folder`, which may be there from another game on the same map."""
    try:
        file = io.BytesIO(replay.read_bytes())
        for _ in ("mark", "header", "size of the commands", "commands"):
            _section(file)
        (size,) = struct.unpack("<I", _unpacked(_section(file)[1], 4))
        checksum, chunks = _section(file)
        path = folder / f"{name}-{checksum:08x}.scx"
        if not path.exists():
            write_file(path, map_file(_unpacked(chunks, min(size, MAX_SCENARIO_BYTES))))
    except (struct.error, PkwareError) as error:
        raise InputError(f"{replay}: not a replay that OpenBW saved: {error}") from None
    return path


def _section(file: io.BytesIO) -> tuple[int, list[bytes]]:
    checksum, count = struct.unpack("<II", file.read(8))
    return checksum, [file.read(*struct.unpack("<I", file.read(4))) for _ in range(count)]


def _unpacked(chunks: list[bytes], size: int) -> bytes:
    """A chunk that packing would not shorten is stored as it is."""
    sizes = (min(size - at, _CHUNK_BYTES) for at in range(0, size, _CHUNK_BYTES))
    return b"".join(
        chunk if len(chunk) == length else explode(chunk, length)
        for chunk, length in zip(chunks, sizes, strict=False)
    )
