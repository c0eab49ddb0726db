"""Where depots go, and which resources each of them mines."""

import numpy as np

from bot.rules.maps import MapData, Point
from bot.runtime.arrays import BoolGrid, FloatGrid, IntGrid, Ints
from bot.terrain.grids import fits, window
from bot.terrain.neutrals import Neutrals

DEPOT_TILES = (4, 3)
RESOURCE_GAP_TILES = 3
"""The game allows no depot nearer than this to a resource."""
REACH_TILES = 12
"""From a depot's centre to the edge of the farthest resource that it mines."""
NEXT_DOOR_TILES = 7
"""A resource this near belongs to a depot even if it stands in another area."""
BASE_SPACING_TILES = 10
GEYSER_WEIGHT = 3
"""A geyser takes three workers."""


def find_bases(game_map: MapData, neutrals: Neutrals, areas: IntGrid) -> tuple[IntGrid, Ints]:
    """The depot tile of each base, starts first, and each neutral's base or -1.

    `areas` gives every tile its nearest area.
    """
    claims = _Claims(neutrals, areas)
    for start in sorted(game_map.start_tiles):
        if 0 <= start[0] < areas.shape[0] and 0 <= start[1] < areas.shape[1]:
            claims.settle(start)
    sites = np.argwhere(_legal_sites(game_map, neutrals))
    site_areas = areas[sites[:, 0] + 2, sites[:, 1] + 1]
    for area in np.unique(claims.areas[claims.unclaimed()]):
        _settle_area(claims, area, sites[site_areas == area])
    return np.array(claims.depots, np.int32).reshape(-1, 2), claims.owners


def blocking_minerals(depot_tile: Point, neutrals: Neutrals) -> Ints:
    """The rows of the small patches that are too near for the depot to be placed."""
    near = (neutrals.tiles[:, :2] - RESOURCE_GAP_TILES < np.add(depot_tile, DEPOT_TILES)) & (
        neutrals.tiles[:, 2:] + RESOURCE_GAP_TILES >= depot_tile
    )
    blocks = near.all(axis=1) & neutrals.is_mineral & ~neutrals.is_worth_mining
    return np.flatnonzero(blocks).astype(np.int32)


class _Claims:
    """The depots chosen so far, and the resources that they have taken."""

    def __init__(self, neutrals: Neutrals, areas: IntGrid) -> None:
        self.neutrals = neutrals
        self.depots: list[Point] = []
        self.owners = np.full(len(neutrals.ids), -1, np.int32)
        self._area_tiles = areas
        self.areas = self._areas_at((neutrals.tiles[:, :2] + neutrals.tiles[:, 2:]) // 2)

    def unclaimed(self) -> Ints:
        return np.flatnonzero(self.neutrals.is_worth_mining & (self.owners < 0)).astype(np.int32)

    def settle(self, depot: Point) -> None:
        """Make a base here if any resource is left in reach."""
        rows, site = self.unclaimed(), np.array([depot])
        gaps = _gaps_tiles(site, self.neutrals.tiles[rows])[0]
        same_area = self.areas[rows] == self._areas_at(site + np.array([2, 1]))
        taken = rows[gaps < np.where(same_area, REACH_TILES, NEXT_DOOR_TILES)]
        if len(taken):
            self.owners[taken] = len(self.depots)
            self.depots.append(depot)

    def _areas_at(self, tiles: IntGrid) -> Ints:
        x, y = tiles.clip(0, np.array(self._area_tiles.shape) - 1).T
        return self._area_tiles[x, y]


def _settle_area(claims: _Claims, area: int, sites: IntGrid) -> None:
    """Take the site that is nearest to the most resources, until none has any in reach."""
    rows = claims.unclaimed()
    rows = rows[claims.areas[rows] == area]
    gaps = _gaps_tiles(sites, claims.neutrals.tiles[rows])
    in_reach = (gaps < REACH_TILES).any(axis=1)
    sites, gaps = sites[in_reach], gaps[in_reach]
    weights = np.where(claims.neutrals.is_geyser[rows], GEYSER_WEIGHT, 1)
    appeal = (REACH_TILES - gaps).clip(0) * weights
    scores, spaced = appeal.sum(axis=1), 0
    while len(sites):
        for depot in claims.depots[spaced:]:
            scores[np.square(sites - depot).sum(axis=1) < BASE_SPACING_TILES**2] = 0
        spaced = len(claims.depots)
        best = scores.argmax()
        if scores[best] < 0.5:
            return
        x, y = sites[best].tolist()
        claims.settle((x, y))
        scores -= appeal[:, claims.owners[rows] == spaced].sum(axis=1)


def _legal_sites(game_map: MapData, neutrals: Neutrals) -> BoolGrid:
    """The tiles that can hold a depot's top-left corner once small patches are mined out."""
    free = game_map.buildable.copy()
    is_resource = neutrals.is_geyser | neutrals.is_worth_mining
    for row in np.flatnonzero(is_resource | ~neutrals.is_mineral):
        left, top, right, bottom = neutrals.tiles[row].tolist()
        free[window(left, top, right, bottom, RESOURCE_GAP_TILES * int(is_resource[row]))] = False
    return fits(free, *DEPOT_TILES)


def _gaps_tiles(sites: IntGrid, boxes: IntGrid) -> FloatGrid:
    """[site, box]: the distance from the depot's centre to the box."""
    x, y = (sites + np.array(DEPOT_TILES) / 2).T[:, :, None]
    left, top, right, bottom = boxes.T
    dx = np.maximum(left - x, x - right - 1).clip(0)
    dy = np.maximum(top - y, y - bottom - 1).clip(0)
    return np.sqrt(dx * dx + dy * dy)
