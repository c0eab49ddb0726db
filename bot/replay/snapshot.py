"""One frame as an image."""

import textwrap
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from bot.bridge.observation import UNIT, Game
from bot.replay import palette
from bot.replay.codec import heat
from bot.replay.history import status
from bot.replay.jobs import job_of
from bot.replay.layers import timing_picture
from bot.replay.names import picture_lines, printable, short_name
from bot.replay.recording import Frame
from bot.replay.sides import Side, sides_by_player
from bot.rules import TILE_PX, Point, units
from bot.runtime.trace import Layer, Picture, Shape

SIDE_PIXELS, PANEL_PIXELS, LINE_PIXELS = 1152, 400, 15
PANEL_CHARACTERS = 62
DETAIL_SCALE = 0.6
"""From this many image pixels to a map pixel, each unit is labelled. Below it, groups are."""
GROUP_PX = 384
_BACKGROUND, _CREEP = "#11151c", "#7a3d8f"
_FOG_ALPHA, _CREEP_ALPHA, _HEAT_ALPHA = 90, 70, 0.55

_Box = tuple[float, float, float, float]


def snapshot(
    game: Game, frame: Frame, layers: Collection[Layer], center_px: Point | None, span_px: int
) -> Image.Image:
    """The whole map, or a square `span_px` wide around a place, beside the layers' panels."""
    canvas = _Canvas(game, center_px, span_px)
    latest = {**frame.pictures, Layer.TIMING: timing_picture(frame.stage_ms)}
    pictures = {layer: picture for layer, picture in latest.items() if layer in layers}
    seen = frame.observation
    canvas.tint(_CREEP, seen.creep * _CREEP_ALPHA)
    canvas.tint("black", ~seen.visible * (0 if game.is_replay else _FOG_ALPHA))
    for layer, picture in pictures.items():
        if picture.grid is not None:
            canvas.tint(palette.HEAT.get(layer, "white"), heat(picture.grid)[0] * _HEAT_ALPHA)
    canvas.rulers()
    if not game.is_replay:
        _draw_fogged_neutrals(canvas, game, seen.visible)
    _draw_units(canvas, game, frame, with_claims=Layer.ACTIONS in layers)
    for picture in pictures.values():
        for shape in picture.shapes:
            canvas.shape(shape)
    canvas.write_labels()
    return _with_panel(canvas, list(_panel(frame, pictures)))


class _Canvas:
    """Draws in map pixels."""

    def __init__(self, game: Game, center_px: Point | None, span_px: int) -> None:
        width_px, height_px = (tiles * TILE_PX for tiles in game.map.size_tiles)
        self._map_px = width_px, height_px
        self._span_px = span_px if center_px else max(width_px, height_px)
        self._left, self._top = (at - span_px // 2 for at in center_px) if center_px else (0, 0)
        self.scale = SIDE_PIXELS / self._span_px
        self.image = self._placed(palette.ground_image(game.map))
        self.draw = ImageDraw.Draw(self.image, "RGBA")
        self.font = ImageFont.load_default(12)
        self._labels: list[tuple[float, float, tuple[str, ...], str]] = []

    def at(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._left) * self.scale, (y - self._top) * self.scale

    def box(self, left: float, top: float, right: float, bottom: float) -> _Box:
        corner = self.at(min(left, right), min(top, bottom))
        return *corner, *self.at(max(left, right), max(top, bottom))

    def tint(self, color: str, alpha_by_tile: NDArray[Any]) -> None:
        mask = self._placed(Image.fromarray(alpha_by_tile.astype(np.uint8).T.copy()))
        self.image.paste(color, None, mask)

    def rulers(self) -> None:
        step = 512 if self.scale < DETAIL_SCALE else 256
        for px in range(0, max(self._map_px), step):
            x, y = self.at(px, px)
            self.draw.line((x, 0, x, SIDE_PIXELS), "#ffffff14")
            self.draw.line((0, y, SIDE_PIXELS, y), "#ffffff14")
            self.draw.text((x + 2, 0), str(px), "#c0c0c0", self.font)
            self.draw.text((2, y), str(px), "#c0c0c0", self.font)

    def shape(self, shape: Shape) -> None:
        kind, x, y, x2, y2 = shape[:5]
        color = palette.SHAPES.get(shape.color, "#ffffff")
        if kind == "line":
            self.draw.line((*self.at(x, y), *self.at(x2, y2)), color)
        elif kind == "box":
            self.draw.rectangle(self.box(x, y, x2, y2), outline=color)
        elif kind == "circle":
            self.draw.ellipse(self.box(x - x2, y - x2, x + x2, y + x2), outline=color)
        elif kind == "text":
            self.label(x, y, color, printable(shape.text))

    def label(self, x: float, y: float, color: str, *choices: str) -> None:
        """Ask for the first of these texts that covers no other label."""
        self._labels.append((*self.at(x, y), choices, color))

    def write_labels(self) -> None:
        taken: list[_Box] = []
        for x, y, choices, color in self._labels:
            if not (0 <= x < SIDE_PIXELS and 0 <= y < SIDE_PIXELS):
                continue
            for text, top in ((text, y + down) for text in choices for down in (0, 12)):
                half = self.font.getlength(text) / 2
                left = min(max(x - half, 0), SIDE_PIXELS - 2 * half)
                box = left, top, left + 2 * half, top + 11
                if not any(_overlap(box, other) for other in taken):
                    taken.append(box)
                    self.draw.text(
                        box[:2], text, color, self.font, stroke_width=1, stroke_fill="#000"
                    )
                    break

    def _placed(self, whole_map: Image.Image) -> Image.Image:
        per_px = whole_map.width / self._map_px[0]
        edges = (self._left, self._top, self._left + self._span_px, self._top + self._span_px)
        extent = [edge * per_px for edge in edges]
        return whole_map.transform((SIDE_PIXELS, SIDE_PIXELS), Image.Transform.EXTENT, extent)


def _overlap(a: _Box, b: _Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _draw_fogged_neutrals(canvas: _Canvas, game: Game, visible: NDArray[np.bool_]) -> None:
    """Faintly, and as they stood on frame 0."""
    rows = np.zeros(len(game.map.neutrals), UNIT)
    for name in ("type", "x", "y"):
        rows[name] = game.map.neutrals[name]
    for row in rows[~visible[rows["x"] // TILE_PX, rows["y"] // TILE_PX]]:
        _draw_body(canvas, row, Side.OTHER)


def _draw_units(canvas: _Canvas, game: Game, frame: Frame, with_claims: bool) -> None:
    rows = frame.observation.units
    places = {int(row["id"]): (int(row["x"]), int(row["y"])) for row in rows}
    rows = rows[(rows["transport"] < 0) & (rows["completed"] | units.IS_BUILDING[rows["type"]])]
    kinds = rows["type"]
    rows = rows[np.lexsort((units.IS_FLYER[kinds], ~units.IS_BUILDING[kinds]))]
    sides = sides_by_player(game).take(rows["player"], mode="wrap").tolist()
    for row, side in zip(rows, sides, strict=True):
        _draw_body(canvas, row, side)
    groups: dict[tuple[int, ...], list[Point]] = defaultdict(list)
    for index in np.argsort(units.IS_WORKER[rows["type"]], kind="stable"):
        row, side = rows[index], sides[index]
        unit, kind, (x, y) = int(row["id"]), int(row["type"]), places[int(row["id"])]
        claim = job_of(row, frame.held.get(unit)) if with_claims else None
        if claim and claim.target in places:
            canvas.draw.line((*canvas.at(x, y), *canvas.at(*places[claim.target])), "#f5e35690")
        below = y + int(units.DOWN_PX[kind])
        if side != Side.OTHER and canvas.scale >= DETAIL_SCALE:
            name, action = short_name(kind), printable(claim.action) if claim else ""
            choices = f"{name} {unit} {action}".strip(), f"{name} {unit}", name
            canvas.label(x, below, _label_color(side), *choices)
        elif side != Side.OTHER:
            groups[side, kind, x // GROUP_PX, y // GROUP_PX].append((x, below))
    for (side, kind, _, _), members in groups.items():
        text = f"{len(members) if len(members) > 1 else ''} {short_name(kind)}".strip()
        x, y = np.mean(members, axis=0)
        canvas.label(x, y, _label_color(side), text)


def _label_color(side: int) -> str:
    return "#bfe0ff" if side == Side.OURS else "#ffc4c0"


def _draw_body(canvas: _Canvas, row: Any, side: int) -> None:
    kind, x, y = row["type"], row["x"], row["y"]
    color = palette.RESOURCES.get(int(kind), palette.SIDES[side])
    left, top = x - units.LEFT_PX[kind], y - units.UP_PX[kind]
    box = canvas.box(left, top, x + units.RIGHT_PX[kind], y + units.DOWN_PX[kind])
    faint = not row["completed"] or row["cloaked"] or row["burrowed"] or units.IS_SPELL[kind]
    if units.IS_BUILDING[kind] or units.IS_MINERAL[kind]:
        canvas.draw.rectangle(box, color + ("28" if faint else "80"), color)
    else:
        outline = "white" if units.IS_FLYER[kind] else color
        canvas.draw.ellipse(box, color + ("40" if faint else "ff"), outline)
    health = (row["hp"] + row["shields"]) / max(units.MAX_HP[kind] + units.MAX_SHIELDS[kind], 1)
    if side != Side.OTHER and 0 < health < 1 and canvas.scale >= DETAIL_SCALE:
        start, y, end = box[0], box[1] - 3, box[2]
        canvas.draw.line((start, y, end, y), "#501010", 3)
        canvas.draw.line((start, y, start + (end - start) * health, y), "#5ee05e", 3)


def _panel(frame: Frame, pictures: dict[Layer, Picture]) -> Iterator[tuple[str, str]]:
    yield status(frame), "#ffffff"
    for layer, picture in pictures.items():
        if picture.rows:
            yield from (("", "#ffffff"), (layer.value, "#f5e356"))
        for row in picture_lines(picture):
            for line in textwrap.wrap(row, PANEL_CHARACTERS, subsequent_indent="    "):
                yield line, "#d8dce4"


def _with_panel(canvas: _Canvas, lines: list[tuple[str, str]]) -> Image.Image:
    image = Image.new("RGB", (SIDE_PIXELS + PANEL_PIXELS, SIDE_PIXELS), _BACKGROUND)
    image.paste(canvas.image)
    draw = ImageDraw.Draw(image)
    for index, (text, color) in enumerate(lines):
        draw.text((SIDE_PIXELS + 10, 6 + index * LINE_PIXELS), text, color, canvas.font)
    return image
