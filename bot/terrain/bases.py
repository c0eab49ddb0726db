"""Where depots go, and which resources each of them mines."""

import numpy as np

from bot.rules.maps import TILE_PX, MapData, Point
from bot.runtime.arrays import BoolGrid, FloatGrid, IntGrid, Ints
from bot.terrain.grids import Window, fits, tile_of, window
from bot.terrain.neutrals import Neutrals

DEPOT_TILES = (4, 3)
RESOURCE_GAP_TILES = 3
"""The game allows no depot nearer than this to a resource."""
REACH_TILES = 12
"""From a depot's centre to the edge of the farthest resource that it mines."""
NEXT_DOOR_TILES = 7
"""A resource this near belongs to a depot in another area too, if on the same level."""
BASE_SPACING_TILES = 10
GEYSER_WEIGHT = 3
"""A geyser takes three workers."""
TIE_TILES = 0.1
"""Sites whose summed distances differ by less are equally good, and the leftmost is taken."""


def find_bases(game_map: MapData, neutrals: Neutrals, areas: IntGrid) -> tuple[IntGrid, Ints]:
    """The depot tile of each base, starts first, and each neutral's base or -1.

    `areas` gives every tile its nearest area.
    """
    sites = _Sites(game_map, neutrals, areas)
    for x, y in sorted(game_map.start_tiles):
        if 0 <= x < areas.shape[0] and 0 <= y < areas.shape[1]:
            sites.settle((x, y))
    while (best := sites.best()) is not None:
        sites.settle(best)
    return np.array(sites.depots, np.int32).reshape(-1, 2), sites.owners


def blocking_minerals(depot_tile: Point, neutrals: Neutrals) -> Ints:
    """The rows of the small patches that are too near for the depot to be placed."""
    near = (neutrals.tiles[:, :2] - RESOURCE_GAP_TILES < np.add(depot_tile, DEPOT_TILES)) & (
        neutrals.tiles[:, 2:] + RESOURCE_GAP_TILES >= depot_tile
    )
    blocks = near.all(axis=1) & neutrals.is_mineral & ~neutrals.is_worth_mining
    return np.flatnonzero(blocks).astype(np.int32)


class _Sites:
    """Each unclaimed resource adds to the score of the sites in its reach, more to the nearer."""

    def __init__(self, game_map: MapData, neutrals: Neutrals, areas: IntGrid) -> None:
        self.depots: list[Point] = []
        self.owners = np.full(len(neutrals.ids), -1, np.int32)
        self._legal = _legal_sites(game_map, neutrals)
        self._scores = np.zeros(areas.shape)
        self._appeals: dict[int, tuple[Window, FloatGrid]] = {}
        places = np.stack([areas, game_map.height // 2])
        at_center = np.pad(places, ((0, 0), (0, 2), (0, 1)), "edge")[:, 2:, 1:]
        for row in np.flatnonzero(neutrals.is_worth_mining).tolist():
            left, top, right, bottom = box = neutrals.tiles[row].tolist()
            x, y = tile_of(((left + right + 1) * TILE_PX // 2, top * TILE_PX), areas.shape)
            near = window(left - 2, top - 1, right - 1, bottom - 1, REACH_TILES)
            same_area, same_level = (
                a[near] == b[x, y] for a, b in zip(at_center, places, strict=True)
            )
            gaps = _gaps_tiles(near, same_area.shape, box)
            in_reach = gaps < np.where(same_area, REACH_TILES, NEXT_DOOR_TILES * same_level)
            weight = GEYSER_WEIGHT if neutrals.is_geyser[row] else 1
            self._appeals[row] = near, (REACH_TILES - gaps) * weight * in_reach
            self._scores[near] += self._appeals[row][1]

    def best(self) -> Point | None:
        scores = self._scores * self._legal
        if scores.max() <= 2 * TIE_TILES:
            return None
        return divmod(int(np.argmax(scores >= scores.max() - TIE_TILES)), scores.shape[1])

    def settle(self, depot: Point) -> None:
        """Make a base here, of every unclaimed resource in reach, if there is any."""
        x, y = depot
        for row, ((xs, ys), appeal) in list(self._appeals.items()):
            if (
                xs.start <= x < xs.stop
                and ys.start <= y < ys.stop
                and appeal[x - xs.start, y - ys.start]
            ):
                self.owners[row] = len(self.depots)
                self._scores[xs, ys] -= appeal
                del self._appeals[row]
        if len(self.depots) in self.owners:
            self.depots.append(depot)
            dx, dy = np.arange(self._legal.shape[0]) - x, np.arange(self._legal.shape[1]) - y
            self._legal &= dx[:, None] ** 2 + dy**2 >= BASE_SPACING_TILES**2


def _legal_sites(game_map: MapData, neutrals: Neutrals) -> BoolGrid:
    """The tiles that can hold a depot's top-left corner once small patches are mined out."""
    free = game_map.buildable.copy()
    is_resource = neutrals.is_geyser | neutrals.is_worth_mining
    for row in np.flatnonzero(is_resource | ~neutrals.is_mineral):
        left, top, right, bottom = neutrals.tiles[row].tolist()
        free[window(left, top, right, bottom, RESOURCE_GAP_TILES * int(is_resource[row]))] = False
    return fits(free, *DEPOT_TILES)


def _gaps_tiles(near: Window, shape: tuple[int, ...], box: list[int]) -> FloatGrid:
    """For each site in a window, the distance from the depot's centre to a box."""
    left, top, right, bottom = box
    x = np.arange(shape[0]) + (near[0].start + DEPOT_TILES[0] / 2)
    y = np.arange(shape[1]) + (near[1].start + DEPOT_TILES[1] / 2)
    dx = np.maximum(np.maximum(left - x, x - (right + 1)), 0)
    dy = np.maximum(np.maximum(top - y, y - (bottom + 1)), 0)
    return np.sqrt((dx * dx)[:, None] + dy * dy)
