"""A picture of an analysed map. It needs Pillow and scikit-image, so the bot never imports it."""

import colorsys

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from skimage.measure import find_contours

from bot.rules.maps import TILE_PX, WALK_PX, Point
from bot.terrain.bases import DEPOT_TILES
from bot.terrain.distance_map import DistanceMap
from bot.terrain.grids import CELLS_PER_TILE
from bot.terrain.neutrals import Neutrals
from bot.terrain.terrain import Terrain

DOTS_PER_CELL = 2
DOTS_PER_TILE = DOTS_PER_CELL * CELLS_PER_TILE
LEGEND_DOTS = 56
MIN_WIDTH_DOTS = 760
CONTOUR_TILES = 10

BACKGROUND = (20, 24, 33)
UNREACHABLE = (72, 74, 82)
NEAR_TO_FAR = np.array([(244, 222, 140), (104, 184, 132), (56, 124, 160), (84, 66, 138)])
COLOURS = {
    "main": "#ffffff",
    "natural": "#ffd23f",
    "base": "#b4bccc",
    "minerals": "#4fe3ff",
    "geyser": "#2ee65f",
    "neutral": "#a9703c",
    "choke": "#ff4242",
    "ramp": "#ff9d26",
    "blocked": "#f45cff",
}


def draw(terrain: Terrain, distances: DistanceMap | None = None) -> Image.Image:
    """Bases, neutrals and chokes, over ground that is coloured by area or by distance."""
    tiles = _area_colours(terrain) if distances is None else _distance_colours(distances)
    cells = tiles.repeat(CELLS_PER_TILE, 0).repeat(CELLS_PER_TILE, 1)
    cells[~terrain.map.walkable] = BACKGROUND
    dots = cells.repeat(DOTS_PER_CELL, 0).repeat(DOTS_PER_CELL, 1).astype(np.uint8)
    width, height = dots.shape[:2]
    image = Image.new("RGB", (max(width, MIN_WIDTH_DOTS), height + LEGEND_DOTS), BACKGROUND)
    image.paste(Image.fromarray(dots.swapaxes(0, 1)))
    pen = ImageDraw.Draw(image)
    if distances is not None:
        _draw_distances(pen, terrain, distances)
    _draw_neutrals(pen, Neutrals.of(terrain.map))
    for choke in terrain.chokes:
        kind = "blocked" if choke.blocked else "ramp" if choke.is_ramp else "choke"
        ends = [_dot(end_px) for end_px in choke.ends_px]
        pen.line(ends, BACKGROUND, 6)
        pen.line(ends, COLOURS[kind], 4)
    _draw_bases(pen, terrain)
    _draw_legend(pen, height, distances is not None)
    return image


def _area_colours(terrain: Terrain) -> NDArray[np.float64]:
    """Hues step by the golden ratio, which keeps them apart. High ground is lighter."""
    hues = [colorsys.hsv_to_rgb(area.index * 0.618 % 1, 0.38, 1) for area in terrain.areas]
    colours = np.array([*hues, (1, 1, 1)])[terrain.nearest_area_tiles]
    colours *= (125 + 35 * (terrain.map.height // 2).clip(0, 2))[:, :, None]
    colours[terrain.area_tiles < 0] *= 0.7
    return colours


def _distance_colours(distances: DistanceMap) -> NDArray[np.float64]:
    reached = np.isfinite(distances.px)
    stops = np.linspace(0, distances.px.max(where=reached, initial=1), len(NEAR_TO_FAR))
    colours = np.dstack([np.interp(distances.px, stops, channel) for channel in NEAR_TO_FAR.T])
    colours[~reached] = UNREACHABLE
    return colours


def _draw_distances(pen: ImageDraw.ImageDraw, terrain: Terrain, distances: DistanceMap) -> None:
    reached = np.isfinite(distances.px)
    tiles = np.where(reached, distances.px, 0) / TILE_PX
    for level in range(CONTOUR_TILES, int(tiles.max()), CONTOUR_TILES):
        for contour in find_contours(tiles, level, mask=reached):
            pen.line(((contour + 0.5) * DOTS_PER_TILE).ravel().tolist(), BACKGROUND)
    for base in terrain.bases:
        if base.is_start:
            pen.line([_dot(point) for point in distances.path(base.center_px)], "white", 2)


def _draw_neutrals(pen: ImageDraw.ImageDraw, neutrals: Neutrals) -> None:
    for row, (left, top, right, bottom) in enumerate(neutrals.cells.tolist()):
        resource = "geyser" if neutrals.is_geyser[row] else "minerals"
        kind = resource if neutrals.is_worth_mining[row] else "neutral"
        box = [DOTS_PER_CELL * cell for cell in (left, top, right + 1, bottom + 1)]
        pen.rectangle(box, COLOURS[kind], BACKGROUND)


def _draw_bases(pen: ImageDraw.ImageDraw, terrain: Terrain) -> None:
    font = ImageFont.load_default(17)
    naturals = [terrain.natural_of(base) for base in terrain.bases]
    for base in terrain.bases:
        kind = "main" if base.is_start else "natural" if base in naturals else "base"
        x, y = base.depot_tile
        box = [DOTS_PER_TILE * tile for tile in (x, y, x + DEPOT_TILES[0], y + DEPOT_TILES[1])]
        pen.rectangle(box, COLOURS[kind], BACKGROUND, 2)
        pen.text(_dot(base.center_px), str(base.index), BACKGROUND, font, "mm")


def _draw_legend(pen: ImageDraw.ImageDraw, top: int, has_distances: bool) -> None:
    font, x = ImageFont.load_default(14), 10
    for name, colour in COLOURS.items():
        pen.rectangle((x, top + 10, x + 12, top + 22), colour)
        pen.text((x + 18, top + 16), name, "white", font, "lm")
        x += 34 + round(font.getlength(name))
    caption = "A colour for each area. High ground is lighter."
    if has_distances:
        caption = (
            f"Yellow is near, purple far and grey out of reach, with a contour every"
            f" {CONTOUR_TILES} tiles. White lines are paths from the mains."
        )
    pen.text((10, top + 40), caption, "white", font, "lm")


def _dot(point_px: Point) -> Point:
    return point_px[0] * DOTS_PER_CELL // WALK_PX, point_px[1] * DOTS_PER_CELL // WALK_PX
