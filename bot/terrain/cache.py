"""The disk cache of analyses. A damaged or unwritable one only costs a recomputation."""

import contextlib
import hashlib
import os
from pathlib import Path

import numpy as np

from bot.rules.maps import MapData
from bot.terrain.neutrals import Neutrals
from bot.terrain.survey import Survey, survey
from bot.terrain.terrain import Terrain, analyse

VERSION = 5
"""Raise it with any change to what `survey` returns."""


def load_terrain(game_map: MapData, cache_folder: Path | None) -> Terrain:
    """Analyse a map, or read the analysis of the same terrain from an earlier game."""
    if cache_folder is None:
        return analyse(game_map)
    neutrals = Neutrals.of(game_map)
    key = _key(game_map, neutrals)
    path = cache_folder / f"v{VERSION}-{key}.npz"
    # A damaged archive can raise nearly anything; its checksums catch altered contents.
    with contextlib.suppress(Exception), path.open("rb") as file, np.load(file) as stored:
        if stored["key"] == key:
            return Terrain(game_map, neutrals, Survey(*(stored[name] for name in Survey._fields)))
    found = survey(game_map, neutrals)
    _save(path, key, found)
    return Terrain(game_map, neutrals, found)


def _key(game_map: MapData, neutrals: Neutrals) -> str:
    """Made of content alone: names, map hashes and unit ids differ between engines."""
    digest = hashlib.sha256(repr((game_map.size_tiles, len(neutrals.ids))).encode())
    digest.update(game_map.height.tobytes())
    for grid in (game_map.walkable, game_map.buildable):
        digest.update(np.packbits(grid).tobytes())
    kinds = neutrals.is_mineral, neutrals.is_geyser, neutrals.is_worth_mining
    for column in (neutrals.cells, neutrals.tiles, *kinds, sorted(game_map.start_tiles)):
        digest.update(np.array(column, "<i4").tobytes())
    return digest.hexdigest()[:32]


def _save(path: Path, key: str, found: Survey) -> None:
    partial = path.with_suffix(f".{os.getpid()}.part")
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                np.savez(file, key=key, **found._asdict())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
