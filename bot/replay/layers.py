"""The layers that the bot does not draw itself."""

import re
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from bot.bridge.observation import Game, Observation
from bot.replay.jobs import job_of
from bot.rules import TILE_PX
from bot.runtime.budget import Budget
from bot.runtime.errors import InputError, unknown_name
from bot.runtime.trace import Claim, Color, Layer, Picture, Trace
from bot.terrain import Terrain, analyse


class Watched(Protocol):
    """All that a recorder or an overlay needs of a bot. It may also have a `name` and a `world`."""

    @property
    def game(self) -> Game: ...
    @property
    def trace(self) -> Trace: ...
    @property
    def budget(self) -> Budget: ...
    @property
    def briefing(self) -> Any: ...


def parse_layers(text: str) -> set[Layer]:
    """Names between commas or spaces. `all` and `none` are names too."""
    meanings = {"all": set(Layer), "none": set()} | {layer.value: {layer} for layer in Layer}
    chosen: set[Layer] = set()
    for name in re.findall(r"[^\s,]+", text.lower()):
        if name not in meanings:
            raise InputError(unknown_name("layer", name, meanings))
        chosen |= meanings[name]
    return chosen


def timing_picture(stage_ms: dict[str, float]) -> Picture:
    return Picture(rows=[f"{ms:5.2f} ms  {stage}" for stage, ms in stage_ms.items()])


def actions_picture(observation: Observation, held: dict[int, Claim]) -> Picture:
    picture = Picture()
    places = {unit: (x, y) for unit, x, y in observation.units[["id", "x", "y"]].tolist()}
    for row, (unit, at) in zip(observation.units, places.items(), strict=True):
        if claim := job_of(row, held.get(unit)):
            picture.text(at, claim.action)
            if claim.target in places:
                picture.line(at, places[claim.target], Color.YELLOW)
    return picture


def terrain_of(agent: Watched) -> Terrain:
    world = getattr(agent, "world", None)
    return world.terrain if world else analyse(agent.game.map)


def terrain_picture(terrain: Terrain) -> Picture:
    picture = Picture()
    for x, top, bottom in _borders(terrain.area_tiles):
        picture.line((x, top), (x, bottom), Color.GREY)
    for y, left, right in _borders(terrain.area_tiles.T):
        picture.line((left, y), (right, y), Color.GREY)
    for choke in terrain.chokes:
        picture.line(*choke.ends_px, Color.RED if choke.blocked else Color.ORANGE)
    for base in terrain.bases:
        left, top = (tile * TILE_PX for tile in base.depot_tile)
        x, y = base.center_px
        picture.box((left, top), (2 * x - left, 2 * y - top), Color.TEAL)
        picture.text((x, top), f"base {base.index}", Color.TEAL)
    for area in terrain.areas:
        picture.text(area.center_px, f"area {area.index}", Color.GREY)
    return picture


def _borders(area_tiles: NDArray[Any]) -> list[list[int]]:
    """The straight runs of tile edges that part two columns, as (x, top, bottom) in pixels."""
    padded = np.pad(area_tiles, 1, constant_values=-1)
    is_border = padded[1:] != padded[:-1]
    x, y = (is_border[:, 1:] != is_border[:, :-1]).nonzero()
    return (np.stack([x[::2], y[::2], y[1::2]], axis=1) * TILE_PX).tolist()
