"""Small maps drawn for the tests, and the shared maps, analysed once."""

import functools

import numpy as np

from bot.rules import NEUTRAL, MapData, UnitType
from bot.terrain import analyse
from tests.shared import dumps, shared_map

LADDER = [path.name.split(".")[0] for path in dumps("ladder")]
AWKWARD = [path.name.split(".")[0] for path in dumps("awkward")]


@functools.cache
def shared_terrain(name):
    """Shared between tests, so never to be changed."""
    return analyse(shared_map(name))


def make_map(walkable, neutrals=(), starts=(), height=None):
    """`neutrals` are (id, type, x_px, y_px, resources)."""
    width, depth = walkable.shape[0] // 4, walkable.shape[1] // 4
    buildable = walkable.reshape(width, 4, depth, 4).all(axis=(1, 3))
    height = np.zeros((width, depth), np.uint8) if height is None else height
    rows = np.array(list(neutrals), NEUTRAL)
    return MapData("scene", walkable, buildable, height, tuple(starts), rows)


def plain(width=64, height=32):
    return np.ones((width * 4, height * 4), bool)


def two_rooms(door_cells=8, door_top=60):
    """64x32 tiles, with a wall from x = 960 to 1088 px and one door in it."""
    walkable = plain()
    walkable[120:136] = False
    walkable[120:136, door_top : door_top + door_cells] = True
    return walkable


def mineral(unit_id, tile_x, tile_y, amount=1500):
    return unit_id, UnitType.MINERAL_FIELD, tile_x * 32 + 32, tile_y * 32 + 16, amount


def mineral_line(first_id, tile_x, tile_y):
    return [mineral(first_id + i, tile_x, tile_y + i) for i in range(6)]
