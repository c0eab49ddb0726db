"""Where the army waits: at home, outside our front, or outside theirs."""

import math
from typing import NamedTuple

import numpy as np

from bot.assessment.ratings import IS_DUG_IN
from bot.rules import TILE_PX, Point, units
from bot.terrain import Base, Body, Choke
from bot.world import Stance, World
from bot.world.geometry import toward

_NATURAL_ARMY = 1400
_WALL_ARMY = 2500  # a larger one jams behind the door
_BEHIND_CHOKE_PX = 4 * TILE_PX
_BELOW_CHOKE_TILES = 8
"""Out of range of its top: half the shots uphill miss."""
_LINE_PX = 4 * TILE_PX
"""A choke narrower than this is blocked with bodies."""
_NEAREST_TILES, _FURTHEST_TILES = 12, 30
_AHEAD_TILES = 8
_NARROW_PX = 9 * TILE_PX
_ROOM_PX = 9 * TILE_PX
_FIELD_RADIUS_PX = 9 * TILE_PX
_CONTAIN_FROM_PX = 18 * TILE_PX
_OUT_OF_RANGE_PX = 7 * TILE_PX
"""Beyond their range: an arc is some tiles deep."""


class Post(NamedTuple):
    at_px: Point
    facing_px: Point
    radius_px: int
    reason: str
    ends_px: tuple[Point, Point] | None = None
    """A line for melee units to block."""


def home_post(world: World, stance: Stance, outmatched: bool) -> Post:
    home, middle_px, door = world.home, world.center_px, stance.door
    moving_on = stance.next_base_px and len(world.our_bases) >= 2 and not outmatched
    if door and not moving_on and (outmatched or world.army.value < _WALL_ARMY):
        beyond = home.natural and math.dist(door.center_px, home.natural.center_px) > 14 * TILE_PX
        if stance.shelter or not (beyond and len(world.our_bases) > 1):
            reason = "holding the door of the wall"
            return Post(door.inside_px, door.center_px, 7 * TILE_PX, reason, door.ends_px)
    towers = world.buildings.where(world.buildings.ground_range > 0)
    front = home.natural and towers.near(home.natural.center_px, 10 * TILE_PX)
    if front and stance.shelter:
        facing_px = home.front.center_px if home.front else middle_px
        return Post(front.center, facing_px, 6 * TILE_PX, "sheltering among the towers")
    if home.main is None:
        return Post(home.center_px, middle_px, 10 * TILE_PX, "guarding home")
    if stance.shelter:
        line = world.mineral_line_px(home.main)
        at_px = toward(home.center_px, line, 72)
        return Post(at_px, line, 6 * TILE_PX, "too few for a choke: staying with the workers")
    if outmatched and home.ramp and len(world.depots.finished) < 2 and not front:
        return _behind(world, home.ramp, home.main, "outmatched: holding the ramp")
    if moving_on and stance.next_base_px:
        at_px = toward(stance.next_base_px, middle_px, 6 * TILE_PX)
        return Post(at_px, middle_px, 12 * TILE_PX, "covering the next base")
    settled = stance.next_base_px or len(world.our_bases) > 1 or world.army.value > _NATURAL_ARMY
    if home.natural and (settled or home.ramp is None):
        if home.front:
            return _behind(world, home.front, home.natural, "guarding the natural")
        at_px = toward(home.natural.center_px, middle_px, 160)
        return Post(at_px, middle_px, 10 * TILE_PX, "guarding the natural")
    if home.ramp:
        return _behind(world, home.ramp, home.main, "holding the ramp")
    return Post(toward(home.center_px, middle_px, 160), middle_px, 10 * TILE_PX, "guarding home")


def _behind(world: World, choke: Choke, base: Base, reason: str) -> Post:
    inward = world.way_to(base.center_px)
    at_px = inward.waypoint(choke.center_px, _BEHIND_CHOKE_PX // TILE_PX)
    outside_px = toward(choke.center_px, at_px, -_BEHIND_CHOKE_PX)
    if _level(world, outside_px) > _level(world, base.center_px):
        at_px = inward.waypoint(choke.center_px, _BELOW_CHOKE_TILES)
    if math.dist(at_px, base.center_px) < 3 * TILE_PX:
        at_px = toward(base.center_px, choke.center_px, 3 * TILE_PX)
    ends_px = choke.ends_px if choke.width_px < _LINE_PX else None
    return Post(at_px, choke.center_px, 7 * TILE_PX, reason, ends_px)


def _level(world: World, at_px: Point) -> int:
    x, y = np.clip(np.array(at_px) // TILE_PX, 0, np.array(world.size_tiles) - 1)
    return int(world.game.map.height[x, y]) // 2


def field_post(world: World, their_main: Base) -> Post | None:
    """The first open ground outside our front, on the way to them.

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
    at_px, facing_px = places[room_px.argmax()]
    return Post(at_px, facing_px, _FIELD_RADIUS_PX, "holding the open ground before our front")


def containing_post(world: World, their_main: Base) -> Post | None:
    """The nearest place to their natural, on the way to us, that is clear of all that is dug in."""
    terrain, home_px = world.terrain, world.home.center_px
    gate_px = (terrain.natural_of(their_main) or their_main).center_px
    way_home = world.paths.to_point(home_px, Body.LARGE)
    starts = [gate_px, *(choke.center_px for choke in terrain.choke_path(gate_px, home_px))]
    path = next(filter(None, map(way_home.path, starts)), None)  # a wall may shut the first in
    if path is None:
        return None
    points, enemies = np.array(path), world.enemies
    guns = enemies.where((enemies.ground_dpf > 0) & (IS_DUG_IN | units.IS_BUILDING)[enemies.type])
    gaps_px = np.hypot(*(points[:, None] - guns.points).T).T - guns.ground_range
    barred = gaps_px.min(axis=1, initial=np.inf) < _OUT_OF_RANGE_PX
    barred |= np.hypot(*(points - gate_px).T) < _CONTAIN_FROM_PX
    index = int(barred.nonzero()[0].max(initial=0)) + 1
    if index >= 0.6 * len(path):
        return None  # it is they who contain us
    facing_px = path[max(index - 4, 0)]
    return Post(path[index], facing_px, _FIELD_RADIUS_PX, "containing them, out of range")
