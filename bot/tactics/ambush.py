"""Where to lie in wait for an army that marches on us."""

import numpy as np

from bot.rules import TILE_PX, Point
from bot.terrain import Base, Body
from bot.world import World

_NEAREST_TILES, _FURTHEST_TILES = 12, 30
_AHEAD_TILES = 8
_NARROW_PX = 9 * TILE_PX
_ROOM_PX = 9 * TILE_PX


def ambush_place(world: World, their_main: Base) -> tuple[Point, Point] | None:
    """A place and what it faces: the first open ground outside our front, on the way to them.

    There our new units are at hand while theirs trail behind, and no choke stops a pursuit.
    """
    front = world.home.front or world.home.ramp
    if front is None:
        return None
    way = world.paths.to_base(their_main, Body.LARGE)
    if not np.isfinite(way.at(front.center_px)):
        return None
    tiles = range(_NEAREST_TILES, _FURTHEST_TILES + _AHEAD_TILES, 2)
    points = [way.waypoint(front.center_px, count) for count in tiles]
    places = list(zip(points, points[_AHEAD_TILES // 2 :], strict=False))
    narrows = np.array([c.center_px for c in world.terrain.chokes if c.width_px < _NARROW_PX])
    gaps_px = np.mean(places, axis=1)[:, None] - narrows.reshape(-1, 2)
    room_px = np.hypot(gaps_px[..., 0], gaps_px[..., 1]).min(axis=1, initial=_ROOM_PX)
    return places[room_px.argmax()]
