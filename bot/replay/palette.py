"""The colours and the ground that the PNG and the page share."""

import numpy as np
from PIL import Image

from bot.rules import TILE_PX, WALK_PX, MapData, UnitType, units
from bot.runtime.trace import Color, Layer

SIDES = ("#4da3ff", "#ff5a52", "#9a9a8c")
"""By `Side`."""
RESOURCES: dict[int, str] = {
    **dict.fromkeys(np.flatnonzero(units.IS_MINERAL).tolist(), "#6fd6d6"),
    UnitType.VESPENE_GEYSER: "#58b368",
}
SHAPES: dict[int, str] = {
    Color.RED: "#ff5a52",
    Color.BLUE: "#4da3ff",
    Color.TEAL: "#2cc4a0",
    Color.PURPLE: "#c08cf0",
    Color.ORANGE: "#ff9f38",
    Color.WHITE: "#ffffff",
    Color.YELLOW: "#f5e356",
    Color.GREEN: "#5ee05e",
    Color.CYAN: "#4de8f5",
    Color.GREY: "#8a8f98",
}
HEAT = {Layer.THREAT: "#ff3020", Layer.DISTANCE: "#ffd040"}

_BY_HEIGHT = np.array([(44, 54, 54), (60, 70, 63), (80, 87, 73)], np.uint8)
_UNWALKABLE, _RIM = (14, 17, 23), (104, 114, 104)
_UNBUILDABLE_SHADE = 6


def ground_image(ground: MapData) -> Image.Image:
    """One pixel a walk cell. Higher ground is lighter, and a pale rim marks where walking ends."""
    cells = TILE_PX // WALK_PX
    tiles = _BY_HEIGHT[np.minimum(ground.height // 2, len(_BY_HEIGHT) - 1)]
    tiles[~ground.buildable] -= _UNBUILDABLE_SHADE
    pixels = tiles.repeat(cells, 0).repeat(cells, 1)
    pixels[~ground.walkable] = _UNWALKABLE
    around = np.pad(ground.walkable, 1)
    beside_ground = around[2:, 1:-1] | around[:-2, 1:-1] | around[1:-1, 2:] | around[1:-1, :-2]
    pixels[beside_ground & ~ground.walkable] = _RIM
    return Image.fromarray(pixels.transpose(1, 0, 2).copy())
