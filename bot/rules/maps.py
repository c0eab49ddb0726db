"""A map as the game presents it on frame 0, and the three units of length."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

TILE_PX = 32
WALK_PX = 8

Point = tuple[int, int]
"""An (x, y) pair. The name that holds it says in what: pixels, walk cells or tiles."""

NEUTRAL = np.dtype([("id", "i4"), ("type", "i4"), ("x", "i4"), ("y", "i4"), ("resources", "i4")])
"""A neutral unit, with its centre in pixels."""


@dataclass(frozen=True, eq=False)
class MapData:
    """Terrain and neutral units. Grids are C-contiguous and indexed [x, y]."""

    name: str
    walkable: NDArray[np.bool_]
    """By walk cell."""
    buildable: NDArray[np.bool_]
    """By tile."""
    height: NDArray[np.uint8]
    """By tile: 0, 2 or 4, plus 1 on a doodad."""
    start_tiles: tuple[Point, ...]
    """The top-left tile of each start's depot."""
    neutrals: NDArray[np.void]
    """Rows of `NEUTRAL`."""

    @property
    def size_tiles(self) -> Point:
        return self.buildable.shape[0], self.buildable.shape[1]
