"""Where to attack, where to wait, and what needs defending."""

import math
from typing import NamedTuple

import numpy as np

from bot.assessment.groups import groups_of
from bot.rules import TILE_PX, Point, UnitType, units
from bot.terrain import Base, Body, Choke
from bot.world import Opponent, Stance, Units, World
from bot.world.constraints import (
    Minimise,
    Within,
    air_distances,
    best_tile,
    tile_center_px,
    tile_of,
)
from bot.world.geometry import toward
from bot.world.query import IS_SOLDIER
from bot.world.signs import near_home

RAID_PX = 9 * TILE_PX
_RAID_MEMORY_FRAMES = 96
_STATIC_WORTH = 2.0  # a tower fights like soldiers of this many times its cost
_BUNKER_VALUE = 300
_DEFENDED_PX = 12 * TILE_PX
_DETOUR_PX_A_VALUE = 3.0
_LOYALTY_PX = 16 * TILE_PX
_NATURAL_ARMY = 1400
_BEHIND_CHOKE_PX = 4 * TILE_PX


class Post(NamedTuple):
    """Where the army waits."""

    at_px: Point
    facing_px: Point
    radius_px: int
    choke: Choke | None = None


def towers_value(world: World, near_px: Point) -> float:
    towers = world.enemy_buildings.near(near_px, _DEFENDED_PX)
    towers = towers.where(towers.ground_dpf > 0)
    return _STATIC_WORTH * towers.value + _BUNKER_VALUE * len(towers.of(UnitType.BUNKER))


def raids(world: World) -> list[Units]:
    """The groups of enemies that threaten our buildings, the most costly first."""
    enemies = world.enemies
    soldiers = enemies.that(IS_SOLDIER).seen_since(world.frame - _RAID_MEMORY_FRAMES)
    soldiers = soldiers.without(UnitType.OBSERVER)
    workers = enemies.that(units.IS_WORKER)
    fighting = workers.where(workers.attacking & workers.visible)
    intruders = soldiers + fighting + near_home(world, world.enemy_buildings.on_ground, 12)
    ours = world.buildings
    reach_px = np.maximum(RAID_PX, intruders.ground_range + 3 * TILE_PX)
    close = (intruders.distances_to_nearest(ours) < reach_px) | (
        intruders.speed == 0
    ) & units.IS_BUILDING[intruders.type]
    raiders = intruders.where(close)
    if not raiders:
        return []
    return groups_of(intruders.near_any(raiders, 6 * TILE_PX), 10 * TILE_PX)


def waiting_post(world: World, stance: Stance, outmatched: bool) -> Post:
    home = world.home
    cannons = world.buildings.of(UnitType.PHOTON_CANNON)
    front = home.natural and cannons.near(home.natural.center_px, 10 * TILE_PX)
    if front and stance.shelter:
        return Post(
            front.center, home.front.center_px if home.front else world.center_px, 6 * TILE_PX
        )
    if home.main is None:
        return Post(home.center_px, world.center_px, 10 * TILE_PX)
    if stance.shelter:
        line = world.mineral_line_px(home.main)
        return Post(toward(home.center_px, line, 72), line, 6 * TILE_PX)
    if outmatched and home.ramp and world.finished_counts[UnitType.NEXUS] < 2 and not front:
        return _behind(world, home.ramp, home.main)
    if stance.next_base_px and len(world.our_bases) >= 2 and not outmatched:
        return Post(
            toward(stance.next_base_px, world.center_px, 6 * TILE_PX), world.center_px, 12 * TILE_PX
        )
    settled = stance.next_base_px or len(world.our_bases) > 1 or world.army.value > _NATURAL_ARMY
    if home.natural and (settled or home.ramp is None):
        if home.front:
            return _behind(world, home.front, home.natural)
        return Post(
            toward(home.natural.center_px, world.center_px, 160), world.center_px, 10 * TILE_PX
        )
    if home.ramp:
        return _behind(world, home.ramp, home.main)
    return Post(toward(home.center_px, world.center_px, 160), world.center_px, 10 * TILE_PX)


def _behind(world: World, choke: Choke, base: Base) -> Post:
    inward = world.paths.to_base(base, Body.LARGE)
    at_px = inward.waypoint(choke.center_px, _BEHIND_CHOKE_PX // TILE_PX)
    if math.dist(at_px, base.center_px) < 3 * TILE_PX:
        at_px = toward(base.center_px, choke.center_px, 3 * TILE_PX)
    return Post(at_px, choke.center_px, 7 * TILE_PX, choke)


def attack_target(
    world: World, opponent: Opponent, from_px: Point, current: Point | None
) -> Point | None:
    """The enemy base that is the least walk and defence away; failing that, any building."""
    places = [base.center_px for base in world.enemy_bases]
    if opponent.main and world.last_seen_at(opponent.main.center_px) < 0:
        places.append(opponent.main.center_px)
    buildings = world.enemy_buildings.on_ground.nearest_first(from_px)
    for candidates in (places, [building.at for building in buildings][:12]):
        costs = {
            place: world.terrain.ground_distance_px(from_px, place)
            + _DETOUR_PX_A_VALUE * towers_value(world, place)
            - _LOYALTY_PX * (place == current)
            for place in candidates
        }
        if costs and math.isfinite(min(costs.values())):
            return min(costs, key=lambda place: costs[place])
    unseen = (s.center_px for s in opponent.starts if world.last_seen_at(s.center_px) < 0)
    return min(unseen, key=lambda start: math.dist(start, from_px), default=None)


def nearest_exposed_base(world: World, from_px: Point, danger: np.ndarray) -> Point | None:
    """The nearest enemy mineral line that lies outside a danger, such as cannon range."""
    lines = np.zeros(world.size_tiles, np.bool_)
    for base in world.enemy_bases:
        lines[tile_of(world.mineral_line_px(base))] = True
    tile = best_tile(
        lines, [Within(danger, high=0), Minimise(air_distances(world.size_tiles, from_px))]
    )
    return tile_center_px(tile) if tile else None
