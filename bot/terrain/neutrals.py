"""The neutral units that stand in the way, in an order that is the same in every game."""

from dataclasses import dataclass

import numpy as np

from bot.rules import UnitType, units
from bot.rules.maps import TILE_PX, WALK_PX, MapData, Point
from bot.runtime.arrays import BoolGrid, Bools, IntGrid, Ints
from bot.terrain.grids import Window, window

WORTH_MINING = 40
"""A smaller patch is there to block something."""

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, all inclusive."""


def cells_under(unit_type: int, center_px: Point) -> Box:
    """The walk cells that a unit's collision box touches."""
    x, y = center_px
    return (
        int(x - units.LEFT_PX[unit_type]) // WALK_PX,
        int(y - units.UP_PX[unit_type]) // WALK_PX,
        int(x + units.RIGHT_PX[unit_type]) // WALK_PX,
        int(y + units.DOWN_PX[unit_type]) // WALK_PX,
    )


@dataclass(frozen=True, eq=False)
class Neutrals:
    """Columns with a row for each neutral. An analysis names rows, since ids vary by game."""

    ids: Ints
    cells: IntGrid
    """A `Box` of the walk cells that it blocks."""
    tiles: IntGrid
    """A `Box` of the tiles that it is built on."""
    is_mineral: Bools
    is_geyser: Bools
    is_worth_mining: Bools

    @classmethod
    def of(cls, game_map: MapData) -> "Neutrals":
        rows = game_map.neutrals[_is_obstacle(game_map.neutrals["type"])]
        rows = rows[np.lexsort([rows[name] for name in ("resources", "type", "y", "x")])]
        kinds = rows["type"]
        centers = np.stack([rows["x"], rows["y"]], axis=1)
        before = np.stack([units.LEFT_PX[kinds], units.UP_PX[kinds]], axis=1)
        after = np.stack([units.RIGHT_PX[kinds], units.DOWN_PX[kinds]], axis=1)
        size_tiles = np.stack([units.TILES_WIDE[kinds], units.TILES_HIGH[kinds]], axis=1)
        corners = (centers - (size_tiles - 1) * TILE_PX // 2) // TILE_PX
        is_mineral = units.IS_MINERAL[kinds]
        is_geyser = (kinds == UnitType.VESPENE_GEYSER) | units.IS_REFINERY[kinds]
        return cls(
            ids=rows["id"],
            cells=np.hstack([centers - before, centers + after]) // WALK_PX,
            tiles=np.hstack([corners, corners + size_tiles - 1]),
            is_mineral=is_mineral,
            is_geyser=is_geyser,
            is_worth_mining=(is_mineral | is_geyser) & (rows["resources"] >= WORTH_MINING),
        )

    def shadow(self, row: int) -> Window:
        """The walk cells where it leaves no room for the centre of a small unit."""
        left, top, right, bottom = self.cells[row].tolist()
        return window(left, top, right, bottom, margin=1)

    def clear_of(self, ground: BoolGrid, rows: Ints) -> BoolGrid:
        """The walk cells of `ground` outside the shadows of these neutrals."""
        clear = ground.copy()
        for row in rows.tolist():
            clear[self.shadow(row)] = False
        return clear


def _is_obstacle(kinds: Ints) -> Bools:
    fixed = units.IS_BUILDING | ~(units.CAN_MOVE | units.IS_SPELL | units.IS_POWERUP)
    solid = fixed & ~(units.IS_FLYER | units.IS_BEACON)
    solid[UnitType.NONE :] = False
    solid[[UnitType.SPECIAL_START_LOCATION, UnitType.SPECIAL_MAP_REVEALER]] = False
    return np.isin(kinds, np.flatnonzero(solid))
