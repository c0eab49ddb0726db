"""The costly half of an analysis: plain arrays, which depend on nothing that varies by game."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.maps import TILE_PX, WALK_PX, MapData
from bot.runtime.arrays import BoolGrid, IntGrid, Ints, ShortGrid
from bot.terrain import grids
from bot.terrain.areas import altitude_px, find_areas, open_ground
from bot.terrain.bases import find_bases
from bot.terrain.chokes import describe, find_borders
from bot.terrain.footing import Body, Footing
from bot.terrain.neutrals import Neutrals
from bot.terrain.search import search, within_areas

MAX_CHOKES = 400
MAX_CHOKES_OF_AREA = 48
"""These bound the tables of distances. A map with more is divided into larger areas."""
DOORSTEP_TILES = 2


class Survey(NamedTuple):
    altitude: ShortGrid
    """By walk cell; above 0 on open ground."""
    clear_areas: ShortGrid
    """By walk cell; -1 where neutrals cover the ground or cut it off."""
    area_tiles: ShortGrid
    nearest_area_tiles: ShortGrid
    area_centers_px: IntGrid
    chokes: NDArray[np.void]
    """Rows of `chokes.CHOKE`."""
    blockers: BoolGrid
    """[choke, neutral]."""
    exits_px: NDArray[np.float32]
    """[n, x, y]: the distance from a tile to the nth choke of its area, without leaving it."""
    depot_tiles: IntGrid
    owners: Ints
    """The base that mines each neutral, or -1."""


def survey(game_map: MapData, neutrals: Neutrals) -> Survey:
    ground = open_ground(game_map)
    altitude = altitude_px(ground)
    clear = neutrals.clear_of(ground, np.arange(len(neutrals.ids), dtype=np.int32))
    coarseness = 1
    while True:
        clear_areas, peaks = find_areas(game_map, clear, altitude, coarseness)
        areas = grids.spread(clear_areas, ground)
        borders = find_borders(areas)
        if _are_few(borders, areas):
            break
        coarseness *= 8
    plugs, _ = grids.components(ground & (clear_areas < 0))
    chokes, blockers = describe(borders, areas, plugs, altitude, neutrals)
    area_tiles = grids.tile_labels(areas)
    nearest = grids.spread(area_tiles, np.ones_like(game_map.buildable))
    return Survey(
        altitude,
        clear_areas.astype(np.int16),
        area_tiles.astype(np.int16),
        nearest.astype(np.int16),
        peaks * WALK_PX + WALK_PX // 2,
        chokes,
        blockers,
        _exits_px(game_map, chokes, nearest),
        *find_bases(game_map, neutrals, nearest),
    )


def _are_few(borders: list[IntGrid], areas: IntGrid) -> bool:
    if len(borders) > MAX_CHOKES:
        return False
    sides = [areas[x, y] for border in borders for x, y in border[0].reshape(2, 2)]
    return not sides or np.bincount(sides).max() <= MAX_CHOKES_OF_AREA


def _exits_px(game_map: MapData, chokes: NDArray[np.void], areas: IntGrid) -> NDArray[np.float32]:
    """With the moves between areas cut, one search serves the nth choke of every area."""
    exits = np.full(
        (np.bincount(chokes["areas"].ravel(), minlength=1).max(), *areas.shape), np.inf, np.float32
    )
    centers_px = (np.indices(areas.shape) + 0.5) * TILE_PX
    counts = np.zeros(chokes["areas"].max(initial=0) + 1, np.int32)
    for pair, (x_px, y_px) in zip(chokes["areas"], chokes["center_px"].tolist(), strict=True):
        x, y = x_px // TILE_PX, y_px // TILE_PX
        near = grids.window(x, y, x, y, DOORSTEP_TILES)
        gaps_px = np.hypot(centers_px[0][near] - x_px, centers_px[1][near] - y_px)
        for area in pair:
            np.copyto(exits[counts[area]][near], gaps_px, where=areas[near] == area)
            counts[area] += 1
    moves = within_areas(Footing(Body.SMALL, (~game_map.walkable).astype(np.int16)).moves, areas)
    for px in exits:
        search(moves, px)
    return exits
