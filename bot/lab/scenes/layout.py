"""Where each unit of a scene stands on one run."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.arena.board import center_px, tile_of
from bot.lab.scenes.ground import nearest
from bot.lab.scenes.scene import Group, Scene
from bot.rules import TILE_PX, WALK_PX, MapData, Point, UnitType, units
from bot.runtime.errors import InputError

_GAP_PX = 12
_WOBBLE_PX = 4
_SEARCH_CELLS = 24
_NEARBY = sorted(
    (
        (dx * WALK_PX, dy * WALK_PX)
        for dx in range(-_SEARCH_CELLS, _SEARCH_CELLS + 1)
        for dy in range(-_SEARCH_CELLS, _SEARCH_CELLS + 1)
    ),
    key=lambda offset: math.hypot(*offset),
)


class Placed(NamedTuple):
    side: int
    group: Group
    at_px: Point


def lay_out(scene: Scene, game_map: MapData, seed: int) -> list[Placed]:
    """Buildings stand exactly as asked, but that a refinery takes a geyser if one is near.

    A walker whose spot is taken gets the nearest free one. In a scene from a real game, what finds
    no room is left out.
    """
    luck, free = random.Random(seed), game_map.walkable.copy()
    free[:, -TILE_PX // WALK_PX :] = False  # the game closes the bottom row
    for _, kind, x, y, _ in game_map.neutrals.tolist():
        if not units.IS_FLYER[kind]:
            _cells(free, kind, (x, y))[:] = False
    groups = [(index, group) for index, side in enumerate(scene.sides) for group in side.groups]
    placed, geysers = [], game_map.neutrals.copy()
    for side, group in sorted(groups, key=lambda pair: not units.IS_BUILDING[pair[1].type]):
        for wish_px in _block(group, luck):
            at_px = _take_geyser(geysers, wish_px) if units.IS_REFINERY[group.type] else None
            at_px = at_px or _take(free, group.type, wish_px)
            if at_px is None and scene.from_game:
                continue
            if at_px is None:
                x, y = (f"{px / TILE_PX:.0f}" for px in wish_px)
                place = f"near [{x}, {y}] on {game_map.name}"
                raise InputError(f"{scene.source}: {group.name}: no free ground {place}")
            placed.append(Placed(side, group, at_px))
    return placed


def _block(group: Group, luck: random.Random) -> Iterator[Point]:
    kind, is_building = group.type, units.IS_BUILDING[group.type]
    columns = min(group.columns or math.ceil(math.sqrt(group.count)), group.count)
    rows = math.ceil(group.count / columns)
    if is_building:
        steps_px = units.TILES_WIDE[kind] * TILE_PX, units.TILES_HIGH[kind] * TILE_PX
    else:
        steps_px = units.WIDTH_PX[kind] + _GAP_PX, units.HEIGHT_PX[kind] + _GAP_PX
    step_x, step_y = (group.spacing_px or int(step) for step in steps_px)
    x, y = (px + luck.randint(-group.jitter_px, group.jitter_px) for px in group.center_px)
    wobble_px = 0 if is_building else min(_WOBBLE_PX, group.jitter_px)
    for index in range(group.count):
        row, column = divmod(index, columns)
        yield (
            x + round((column - (columns - 1) / 2) * step_x) + luck.randint(-wobble_px, wobble_px),
            y + round((row - (rows - 1) / 2) * step_y) + luck.randint(-wobble_px, wobble_px),
        )


def _take_geyser(neutrals: NDArray[np.void], wish_px: Point) -> Point | None:
    index = nearest(neutrals, neutrals["type"] == UnitType.VESPENE_GEYSER, wish_px)
    if index is None:
        return None
    neutrals["type"][index] = UnitType.NONE
    return neutrals[["x", "y"]][index].item()


def _take(free: NDArray[np.bool_], kind: int, wish_px: Point) -> Point | None:
    (x, y), offsets = wish_px, _NEARBY
    if units.IS_BUILDING[kind]:
        (x, y), offsets = center_px(kind, tile_of(kind, wish_px)), _NEARBY[:1]
    for at_px in ((x + dx, y + dy) for dx, dy in offsets):
        if not _is_on_map(free, kind, at_px):
            continue
        if units.IS_FLYER[kind] or units.IS_ADDON[kind]:  # an add-on shares cells with its host
            return at_px
        cells = _cells(free, kind, at_px)
        if cells.all():
            cells[:] = False
            return at_px
    return None


def _is_on_map(grid: NDArray[np.bool_], kind: int, at_px: Point) -> bool:
    (x, y), (width, height) = at_px, grid.shape
    return bool(
        units.LEFT_PX[kind] <= x < width * WALK_PX - units.RIGHT_PX[kind]
        and units.UP_PX[kind] <= y < height * WALK_PX - units.DOWN_PX[kind]
    )


def _cells(grid: NDArray[np.bool_], kind: int, at_px: Point) -> NDArray[np.bool_]:
    x, y = at_px
    left, top = max(x - units.LEFT_PX[kind], 0), max(y - units.UP_PX[kind], 0)
    right, bottom = x + units.RIGHT_PX[kind], y + units.DOWN_PX[kind]
    return grid[left // WALK_PX : right // WALK_PX + 1, top // WALK_PX : bottom // WALK_PX + 1]
