"""Plain maps to stage frames on."""

from functools import cache

import numpy as np

from bot.rules import NEUTRAL, MapData, UnitType


@cache
def flat_map(width: int = 64, height: int = 64) -> MapData:
    """Open ground, with our start in the middle of the west edge and theirs in the east."""
    places = [
        (x, (height // 2 - 2 + row) * 32 + 16) for x in (32, width * 32 - 32) for row in range(7)
    ]
    minerals = [(i, UnitType.MINERAL_FIELD, x, y, 1500) for i, (x, y) in enumerate(places)]
    return MapData(
        "flat",
        np.ones((width * 4, height * 4), bool),
        np.ones((width, height), bool),
        np.zeros((width, height), np.uint8),
        ((5, height // 2), (width - 9, height // 2)),
        np.array(minerals, NEUTRAL),
    )


@cache
def two_rooms(*door_tops: int, door_px: int = 96) -> MapData:
    """The flat map, parted by a wall from x = 960 to 1088, with doors whose tops are at these y."""
    flat = flat_map()
    walkable = flat.walkable.copy()
    walkable[120:136] = False
    for top_px in door_tops:
        walkable[120:136, top_px // 8 : (top_px + door_px) // 8] = True
    buildable = np.asarray(walkable.reshape(64, 4, 64, 4).all(axis=(1, 3)))
    return MapData("rooms", walkable, buildable, flat.height, flat.start_tiles, flat.neutrals)
