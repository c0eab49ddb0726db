"""Puts a page together from the files in `viewer`, and packs the data that goes into it."""

import base64
import gzip
import struct
from collections.abc import Iterable
from pathlib import Path
from string import Template
from typing import Any

from bot.replay.codec import to_json

_SOURCES = Path(__file__).parents[1] / "viewer"
_REPLAY_SCRIPTS = (
    *("dom", "words", "icons", "game", "camera", "labels", "map", "minimap", "charts", "lists"),
    *("story", "forces", "layers", "unit", "key", "address", "live", "controls", "main"),
)
_COMPRESSION_LEVEL = 2


def packed(plain: Any, *tracks: bytes) -> str:
    """The JSON and then each track, every one after its length and padded to four bytes."""
    parts = (to_json(plain), *tracks)
    content = b"".join(struct.pack("<I", len(p)) + p + bytes(-len(p) % 4) for p in parts)
    return base64.b64encode(gzip.compress(content, _COMPRESSION_LEVEL, mtime=0)).decode()


def replay_document(lines: Iterable[str], is_live: bool = False) -> str:
    """`lines` are packed: the atlas, the index, and then two for each chunk."""
    return fill(
        "page",
        _REPLAY_SCRIPTS,
        data="\n".join(lines),
        connect="'self'" if is_live else "'none'",
    )


def fill(name: str, scripts: Iterable[str], **parts: str) -> str:
    """`name`.html with its style sheets, its scripts and its other parts, which must be safe."""
    return Template(_source(f"{name}.html")).substitute(
        style=_source("theme.css") + _source(f"{name}.css"),
        script="\n".join(_source(f"{script}.js") for script in scripts),
        **parts,
    )


def _source(name: str) -> str:
    return (_SOURCES / name).read_text(encoding="utf-8")
