"""The recording file: a signature, then checksummed pieces of one zlib stream.

A piece holds whole records, and a record is a list of byte strings. Each piece is on disk before
the next begins, so a file cut anywhere reads up to its last whole piece.
"""

import struct
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from bot.runtime.errors import InputError

VERSION = 1
SIGNATURE = b"PRAETOR RECORDING\n"
RESULTS = (None, "win", "loss", "draw", "watched")
MAX_PIECE_BYTES = 64 * 1024 * 1024
"""Before and after decompression."""
COMPRESSION_LEVEL = 4

_VERSION = struct.Struct("<H")
_FRAMING = struct.Struct("<II")  # the length and CRC-32 of the rest of the piece
_PROGRESS = struct.Struct("<IB")  # frames so far, and an index into RESULTS


class Piece(NamedTuple):
    frames: int
    result: str | None
    compressed: bytes


class FileWriter:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = path.open("wb")
        self._file.write(SIGNATURE + _VERSION.pack(VERSION))
        self._stream = zlib.compressobj(COMPRESSION_LEVEL)
        self._pending: list[bytes] = []

    def add(self, parts: Sequence[bytes]) -> None:
        self._pending.append(struct.pack(f"<B{len(parts)}I", len(parts), *map(len, parts)))
        self._pending.extend(parts)

    def flush(self, frames: int, result: str | None = None) -> None:
        """Write the records added since the last call as one piece."""
        body = _PROGRESS.pack(frames, RESULTS.index(result))
        body += self._stream.compress(b"".join(self._pending))
        body += self._stream.flush(zlib.Z_SYNC_FLUSH)
        self._pending = []
        self._file.write(_FRAMING.pack(len(body), zlib.crc32(body)) + body)
        self._file.flush()

    def close(self) -> None:
        self._file.close()


def is_recording(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(SIGNATURE)) == SIGNATURE
    except OSError:
        return False


def pieces(path: Path) -> Iterator[Piece]:
    """Every piece before the first that is cut short or fails its checksum."""
    try:
        with path.open("rb") as file:
            _check_start(path, file.read(len(SIGNATURE) + _VERSION.size))
            while len(framing := file.read(_FRAMING.size)) == _FRAMING.size:
                length, checksum = _FRAMING.unpack(framing)
                body = file.read(min(length, MAX_PIECE_BYTES))
                if len(body) < _PROGRESS.size or zlib.crc32(body) != checksum:
                    return
                frames, result = _PROGRESS.unpack_from(body)
                yield Piece(frames, RESULTS[result], body[_PROGRESS.size :])
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def records(path: Path) -> Iterator[list[bytes]]:
    stream = zlib.decompressobj()
    for piece in pieces(path):
        data = stream.decompress(piece.compressed, MAX_PIECE_BYTES)
        if stream.unconsumed_tail:
            raise InputError(f"{path} holds a piece of over {MAX_PIECE_BYTES >> 20} MB")
        at = 0
        while at < len(data):
            lengths = struct.unpack_from(f"<{data[at]}I", data, at + 1)
            at += 1 + 4 * len(lengths)
            parts = []
            for length in lengths:
                parts.append(data[at : at + length])
                at += length
            yield parts


def _check_start(path: Path, start: bytes) -> None:
    if not SIGNATURE.startswith(start[: len(SIGNATURE)]):
        raise InputError(f"{path} is not a Praetor recording")
    if len(start) < len(SIGNATURE) + _VERSION.size:
        raise InputError(f"{path} is cut off before its first frame")
    (version,) = _VERSION.unpack_from(start, len(SIGNATURE))
    if version > VERSION:
        raise InputError(f"{path} is a version {version} recording; this release reads {VERSION}")
