"""Each start's wall, for `praetor map --wall`. It needs Pillow, so the bot never imports it."""

from typing import Any

from PIL import Image, ImageDraw

from bot.economy.race_rules import EconomyRules
from bot.economy.walls.geometry import boxes_of
from bot.economy.walls.search import Wall, find_wall
from bot.rules import TILE_PX, Point, UnitType
from bot.terrain import Terrain
from bot.terrain.picture import BACKGROUND, DOTS_PER_TILE
from bot.world.home import find_home

_PIECE, _BEHIND, _DOOR, _OPEN_DOOR = "#3b6cff", "#a9c1ff", "#ffffff", "#ff4242"


def walls_of(terrain: Terrain, rules: EconomyRules, door_px: int) -> dict[Point, Wall | None]:
    """By the start's tile."""
    return {
        start: find_wall(terrain, find_home(terrain, start, start), rules, door_px)
        for start in terrain.map.start_tiles
    }


def describe_wall(start: Point, wall: Wall | None) -> dict[str, Any]:
    """As plain data."""
    slots = wall.slots if wall else []
    return {
        "start": start,
        "sealed": bool(wall and wall.is_sealed),
        "door_px": wall and wall.door.width_px,
        "at": wall and wall.at,
        "gaps_px": wall.gaps_px if wall else [],
        "buildings": [{"type": UnitType(kind).name.lower(), "tile": tile} for kind, tile in slots],
        "summary": wall.summary if wall else "no wall fits, nor any front",
    }


def draw_wall(image: Image.Image, wall: Wall) -> None:
    """On a picture of the terrain: the pieces, what stands behind them, and the door."""
    pen, scale = ImageDraw.Draw(image), DOTS_PER_TILE / TILE_PX
    for slots, colour in ((wall.behind, _BEHIND), (wall.pieces, _PIECE)):
        for box in boxes_of(slots):
            pen.rectangle((box * scale).tolist(), colour, BACKGROUND)
    ends = [(x * scale, y * scale) for x, y in wall.door.ends_px]
    pen.line(ends, _DOOR if wall.is_sealed else _OPEN_DOOR, 3)
