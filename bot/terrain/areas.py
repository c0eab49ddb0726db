"""Altitude, and the watershed that divides the ground into areas."""

import numpy as np

from bot.rules.maps import MapData
from bot.runtime.arrays import BoolGrid, IntGrid, Ints, ShortGrid
from bot.runtime.kernels import kernel, subroutine
from bot.terrain.grids import CELLS_PER_TILE, SIDES, clearance_px, components, extents, fits, window

LAKE_CELLS = 300
LAKE_SPAN_CELLS = 32
"""An obstacle within both limits is walked around, and makes no choke."""
MIN_AREA_CELLS = 80
MIN_PEAK_PX = 80
"""A basin that is smaller or narrower joins the first one that it meets."""
NARROWING = 0.9
"""A choke is narrower than this share of the areas on both sides."""
HOME_CELLS = 18
"""No area ends this near the centre of a start's depot."""

_PARENT, _SIZE, _UPHILL, _PEAK_PX, _PEAK_X, _PEAK_Y = range(6)


def open_ground(game_map: MapData) -> BoolGrid:
    """The walk cells that have room for a small unit, neutrals aside. None is on the map's edge."""
    ground = np.zeros_like(game_map.walkable)
    ground[1:, 1:] = fits(game_map.walkable, 3, 3)[:-1, :-1]
    return ground


def altitude_px(ground: BoolGrid) -> ShortGrid:
    """The distance from each walk cell of open ground to the nearest large obstacle."""
    obstacles, count = components(~ground)
    size, left, top, right, bottom = extents(obstacles, count).T
    is_lake = (size <= LAKE_CELLS) & (np.maximum(right - left, bottom - top) <= LAKE_SPAN_CELLS)
    is_lake[obstacles[0, 0]] = False
    return clearance_px(np.append(is_lake, True)[obstacles]) * ground


def find_areas(
    game_map: MapData, clear: BoolGrid, altitude: ShortGrid, coarseness: int
) -> tuple[IntGrid, IntGrid]:
    """Each clear walk cell's area, and each area's highest cell.

    Basins grow downhill from the peaks of altitude. Where two meet they merge, unless the place is
    a choke. A `coarseness` above 1 asks for larger areas.
    """
    at_home = np.zeros_like(clear)
    for x, y in game_map.start_tiles:
        x, y = x * CELLS_PER_TILE + 8, y * CELLS_PER_TILE + 6
        at_home[window(x, y, x, y, HOME_CELLS)] = True
    cells = np.flatnonzero(clear).astype(np.int32)
    cells = cells[np.argsort(-altitude.ravel()[cells], kind="stable")]
    labels = np.full(clear.shape, -1, np.int32)
    basins = np.empty((len(cells), 6), np.int32)
    min_cells = MIN_AREA_CELLS * coarseness
    scratch = np.zeros((2, clear.size), np.int32)
    basins = basins[: _flood_basins(cells, altitude, at_home, min_cells, labels, basins, scratch)]
    roots = basins[:, _PARENT]
    is_area = (roots == np.arange(len(basins))) & (basins[:, _SIZE] >= min_cells)
    area_of_root = np.where(is_area, np.cumsum(is_area) - 1, -1)
    area_of_basin = np.append(area_of_root[roots], -1).astype(np.int32)
    return area_of_basin[labels], basins[is_area, _PEAK_X:]


@subroutine
def _root(basins: IntGrid, basin: int) -> int:
    while basins[basin, _PARENT] != basin:
        basins[basin, _PARENT] = basins[basins[basin, _PARENT], _PARENT]
        basin = basins[basin, _PARENT]
    return basin


@subroutine
def _uphill(altitude: ShortGrid, labels: IntGrid, peak: int, own: int, scratch: IntGrid) -> int:
    """The basin that a peak would have joined but for neutrals, as behind a mineral line."""
    queue, visitor = scratch[0], scratch[1]
    height = labels.shape[1]
    peak_px = altitude[peak // height, peak % height]
    queue[0], visitor[peak] = peak, peak
    head, tail = 0, 1
    while head < tail and peak_px >= MIN_PEAK_PX:
        x, y = divmod(queue[head], height)
        head += 1
        if labels[x, y] >= 0:
            return labels[x, y]
        for dx, dy in SIDES:
            cell = (x + dx) * height + y + dy
            if visitor[cell] != peak and altitude[x + dx, y + dy] >= NARROWING * peak_px:
                queue[tail], visitor[cell] = cell, peak
                tail += 1
    return own


@kernel
def _flood_basins(
    cells: Ints,
    altitude: ShortGrid,
    at_home: BoolGrid,
    min_cells: int,
    labels: IntGrid,
    basins: IntGrid,
    scratch: IntGrid,
) -> int:
    count = 0
    for cell in cells:
        x, y = divmod(cell, labels.shape[1])
        here_px = altitude[x, y]
        own, uphill_px = -1, -1
        for dx, dy in SIDES:
            other = labels[x + dx, y + dy]
            if other < 0:
                continue
            if basins[other, _PARENT] != other:
                other = _root(basins, other)
            if own >= 0 and own != other:
                high, low = min(own, other), max(own, other)  # basins are born in order of height
                if (
                    min(basins[low, _SIZE], basins[high, _SIZE]) < min_cells
                    or basins[low, _PEAK_PX] < MIN_PEAK_PX
                    or here_px >= NARROWING * basins[low, _PEAK_PX]
                    or at_home[x, y]
                    or _root(basins, basins[low, _UPHILL]) == high
                ):
                    basins[low, _PARENT] = high
                    basins[high, _SIZE] += basins[low, _SIZE]
                    own = other = high
            if altitude[x + dx, y + dy] > uphill_px:
                own, uphill_px = other, altitude[x + dx, y + dy]
        if own < 0:
            own = count
            count += 1
            basins[own, _PARENT], basins[own, _SIZE], basins[own, _PEAK_PX] = own, 0, here_px
            basins[own, _PEAK_X], basins[own, _PEAK_Y] = x, y
            basins[own, _UPHILL] = _uphill(altitude, labels, cell, own, scratch)
        labels[x, y] = own
        basins[own, _SIZE] += 1
    for basin in range(count):
        basins[basin, _PARENT] = basins[basins[basin, _PARENT], _PARENT]
    return count
