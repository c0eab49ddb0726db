"""Draws the layers in the running game, through BWAPI's shapes."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from bot.bridge import layout
from bot.bridge.client import Client
from bot.bridge.codes import Coordinates, ShapeType
from bot.bridge.observation import Observation
from bot.bridge.writer import Command
from bot.replay.codec import HEAT_LEVELS, heat
from bot.replay.layers import (
    Watched,
    actions_picture,
    parse_layers,
    terrain_of,
    terrain_picture,
    timing_picture,
)
from bot.replay.names import picture_lines, printable
from bot.rules import TILE_PX
from bot.runtime.errors import InputError
from bot.runtime.trace import Claim, Color, Layer, Picture, Shape

CHAT_WORD = "overlay"
MAX_HEAT_MARKS = 4096
"""A grid is thinned to this, as the server takes 20,000 shapes a frame in all."""
_HEAT_COLORS = np.array([Color.BLUE, Color.GREEN, Color.YELLOW, Color.ORANGE, Color.RED])
_MARK_PX = 3
_KINDS = {"line": ShapeType.LINE, "box": ShapeType.BOX, "circle": ShapeType.CIRCLE}
_TEXT_CODES: dict[int, str] = {
    Color.YELLOW: "\x03",
    Color.WHITE: "\x04",
    Color.GREY: "\x1e",
    Color.GREEN: "\x07",
    Color.RED: "\x08",
    Color.BLUE: "\x0e",
    Color.TEAL: "\x0f",
    Color.PURPLE: "\x10",
    Color.ORANGE: "\x11",
    Color.CYAN: "\x1f",
}
_PANEL_PX, _ROW_PX, _COLUMN_PX, _COLUMN_ROWS = (4, 16), 10, 210, 28


class Overlay:
    """A watcher. Typing `overlay threat squads` in the game's chat switches those layers."""

    def __init__(self, layers: Iterable[Layer] = ()) -> None:
        self.layers = set(layers)

    def start(self, agent: Watched, client: Client) -> None:
        self._agent, self._client = agent, client
        self._held: dict[int, Claim] = {}
        self._terrain: tuple[NDArray[np.void], list[Shape]] | None = None
        agent.trace.wants_claims = True  # from the start, as only changes are reported

    def before_frame(self, observation: Observation) -> None:
        for text in self._client.typed_text():
            self._obey(text)
        self._agent.trace.layers |= self.layers

    def after_frame(self, observation: Observation, commands: list[Command], ms: float) -> None:
        trace = self._agent.trace
        trace.layers.clear()
        self._held.update((claim.unit, claim) for claim in trace.claims)
        if not self.layers:
            return
        rows: list[str] = []
        for layer in Layer:
            if layer is Layer.TERRAIN and layer in self.layers:
                self._terrain = self._terrain or _split(terrain_picture(terrain_of(self._agent)))
                self._draw(*self._terrain)
            elif layer in self.layers:
                picture = self._picture(layer, observation)
                self._draw(*_split(picture))
                rows += [_colored(layer.value, Color.YELLOW)] if picture.rows else []
                rows += [_colored(row, Color.WHITE) for row in picture_lines(picture)]
        for index, row in enumerate(rows):
            column, line = divmod(index, _COLUMN_ROWS)
            at = _PANEL_PX[0] + column * _COLUMN_PX, _PANEL_PX[1] + line * _ROW_PX
            self._client.writer.text(at, row, Coordinates.SCREEN)

    def end(self, report: object) -> None:
        """The chosen layers carry over to the next match."""

    def _obey(self, text: str) -> None:
        word, _, names = text.strip().lower().removeprefix("/").partition(" ")
        if word != CHAT_WORD:
            return
        try:
            named = parse_layers(names)
        except InputError as error:
            self._client.writer.print(printable(error))
            return
        if named:
            self.layers = self.layers - named if named <= self.layers else self.layers | named
        elif names:
            self.layers = set()
        for label, shown in (("on", True), ("off", False)):
            listed = [layer.value for layer in Layer if (layer in self.layers) == shown]
            self._client.writer.print(f"{label}: {' '.join(listed) or 'none'}")

    def _picture(self, layer: Layer, observation: Observation) -> Picture:
        trace = self._agent.trace
        if layer is Layer.TIMING:
            return timing_picture(trace.stage_ms)
        if layer is Layer.ACTIONS and layer not in trace.pictures:
            return actions_picture(observation, self._held)
        return trace.pictures.get(layer, Picture())

    def _draw(self, records: NDArray[np.void], texts: list[Shape]) -> None:
        self._client.writer.shapes(records)
        for text in texts:
            self._client.writer.text((int(text.x), int(text.y)), _colored(text.text, text.color))


def _colored(text: str, color: int) -> str:
    return _TEXT_CODES.get(color, _TEXT_CODES[Color.WHITE]) + printable(text)


def _split(picture: Picture) -> tuple[NDArray[np.void], list[Shape]]:
    """A picture's figures as the protocol has them, and its texts."""
    figures = [  # a circle's radius goes in the first extra field, and other shapes ignore that
        (
            _KINDS[kind],
            Coordinates.MAP,
            x,
            y,
            x2,
            y2,
            x2 if kind == "circle" else 0,
            0,
            color,
            False,
        )
        for kind, x, y, x2, y2, color, _ in picture.shapes
        if kind in _KINDS
    ]
    records = np.array(figures, layout.SHAPE)
    if picture.grid is not None:
        records = np.concatenate([_heat_marks(picture.grid), records], dtype=layout.SHAPE)
    return records, [shape for shape in picture.shapes if shape.kind == "text"]


def _heat_marks(grid: NDArray[np.float32]) -> NDArray[np.void]:
    levels, stride = heat(grid)[0], 1
    while np.count_nonzero(levels[::stride, ::stride]) > MAX_HEAT_MARKS:
        stride += 1
    x, y = (stride * tiles for tiles in levels[::stride, ::stride].nonzero())
    marks = np.zeros(len(x), layout.SHAPE)
    marks["type"], marks["ctype"], marks["isSolid"] = ShapeType.BOX, Coordinates.MAP, True
    for axis, tiles in (("x", x), ("y", y)):
        center_px = tiles * TILE_PX + TILE_PX // 2
        marks[f"{axis}1"], marks[f"{axis}2"] = center_px - _MARK_PX, center_px + _MARK_PX
    marks["color"] = _HEAT_COLORS[levels[x, y].astype(int) * len(_HEAT_COLORS) // (HEAT_LEVELS + 1)]
    return marks
