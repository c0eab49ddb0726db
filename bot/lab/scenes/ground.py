"""A scene's map: its terrain, with the scene's own start locations and resources."""

import math
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from bot.arena.board import center_px
from bot.lab.scenes.scene import OPENBW, Scene
from bot.matches.maps import DUMP_ENDING, load_map
from bot.replay.recording import Recording
from bot.rules import TILE_PX, MapData, Point, UnitType, units
from bot.runtime.errors import InputError
from bot.runtime.settings import OpenBWSettings, Settings, load_settings

RECORDING_ENDING = ".rec"
_NEAR_PX = 6 * TILE_PX


def scene_map(scene: Scene, engine: str, settings: Settings) -> MapData:
    """Our start location is the first, and theirs the second."""
    terrain = scene.terrain
    if engine == OPENBW and terrain.lower().endswith(DUMP_ENDING):
        raise InputError(f"{scene.source}: OpenBW needs the .scx or .scm file, not its dump")
    game_map = _terrain(terrain, edition(terrain), settings.openbw)
    if engine == OPENBW and terrain.lower().endswith(RECORDING_ENDING):
        game_map = _by_whole_tiles(game_map)
    return replace(
        game_map, start_tiles=_starts(scene, game_map), neutrals=_stocked(scene, game_map)
    )


def edition(terrain: str) -> int:
    """Changes with a terrain's file. Maps are slow to load, and so are kept by this."""
    return Path(terrain).stat().st_mtime_ns if Path(terrain).suffix else 0


def nearest(neutrals: np.ndarray, among: np.ndarray, at_px: Point) -> int | None:
    """The index of the nearest of some neutral units, if one is near enough to have been meant."""
    gaps_px = np.where(among, np.hypot(neutrals["x"] - at_px[0], neutrals["y"] - at_px[1]), np.inf)
    return int(gaps_px.argmin()) if np.any(gaps_px <= _NEAR_PX) else None


@lru_cache(maxsize=32)
def _terrain(text: str, _edition: int, openbw: OpenBWSettings) -> MapData:
    if text.lower().endswith(RECORDING_ENDING):
        return Recording(text).game.map
    return load_map(text, replace(load_settings(), openbw=openbw))


def _by_whole_tiles(game_map: MapData) -> MapData:
    """As much of a real map as can be drawn without its file."""
    width, height = game_map.size_tiles
    tiles = game_map.walkable.reshape(width, 4, height, 4).mean(axis=(1, 3)) >= 0.5
    return replace(game_map, walkable=tiles.repeat(4, 0).repeat(4, 1))


def _starts(scene: Scene, game_map: MapData) -> tuple[Point, ...]:
    left = list(game_map.start_tiles)
    if len(left) < 2:
        raise InputError(f"{scene.source}: a scene needs a map with two start locations")
    chosen = []
    for side in scene.sides:
        near_px = side.start_px or center_px(UnitType.NEXUS, left[0])
        gaps = [math.dist(near_px, center_px(UnitType.NEXUS, tile)) for tile in left]
        chosen.append(left.pop(gaps.index(min(gaps))))
    return tuple(chosen)


def _stocked(scene: Scene, game_map: MapData) -> np.ndarray:
    """A patch that is left no minerals is gone."""
    neutrals = game_map.neutrals.copy()
    is_mineral = units.IS_MINERAL[neutrals["type"]]
    is_resource = is_mineral | (neutrals["type"] == UnitType.VESPENE_GEYSER)
    gone = np.zeros(len(neutrals), np.bool_)
    for deposit in scene.deposits:
        x, y = deposit.at_px
        chosen = is_mineral & (np.hypot(neutrals["x"] - x, neutrals["y"] - y) <= deposit.within_px)
        if not deposit.within_px and (index := nearest(neutrals, is_resource, (x, y))) is not None:
            chosen[index] = True
        if not chosen.any():
            place = f"[{x / TILE_PX:g}, {y / TILE_PX:g}] on {game_map.name}"
            raise InputError(f"{scene.source}: resources: there are none near {place}")
        neutrals["resources"][chosen] = deposit.amount
        gone[chosen & is_mineral] = deposit.amount == 0
    return neutrals[~gone]
