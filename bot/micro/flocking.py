"""Marching as a body: flocking along the order's map, out of chokes and round obstacles."""

import math

import numpy as np

from bot.micro.squad import Squad, unit_vectors
from bot.micro.steering import clear_share
from bot.orders import AttackArea, MoveSafely
from bot.rules import TILE_PX, WALK_PX, UnitType, units
from bot.runtime.arrays import BoolGrid, Bools, FloatGrid, IntGrid
from bot.runtime.kernels import kernel, subroutine
from bot.terrain import Body
from bot.terrain.grids import window
from bot.world.constraints import tile_of
from bot.world.table import Rows

_NEIGHBOUR_PX = 7 * TILE_PX
_COHESION = 0.45
_ALIGNMENT = 0.8
_SEPARATION = 0.7
_THREAT = 0.5
_TERRAIN = 0.5
_STRIDE_PX = 5 * TILE_PX
_AHEAD_FRAMES = 12
_ARRIVED_PX = 8 * TILE_PX
_NARROW_PX = 2 * TILE_PX  # to the nearest cliff
_CHOKE_PX = 4 * TILE_PX
_MOUTH_PX = 6 * TILE_PX
_FORESEEN_FRAMES = (0, 24, 48, 72)
_BERTH_PX = 3 * TILE_PX
_REPLAN_FRAMES = 48
_FROZEN_PX = 24 * TILE_PX
_OBSTACLE_COST = 60
_BULK_PX = 28
_DANGER_COST = 10


def flock(squad: Squad) -> None:
    """March abreast rather than in file. Where the way is not open, `advance` takes over."""
    order, own, world = squad.order, squad.units, squad.world
    if len(own) < 3 or not isinstance(order, AttackArea | MoveSafely):
        return
    marching = squad.free & ~own.flying & (own.distances_to(order.goal_px) > _ARRIVED_PX)
    if not marching.any():
        return
    points = squad.waypoints(order.route, order.goal_px, 8)
    goals = unit_vectors(points - own.points)
    threats = unit_vectors(np.stack([squad.senses["push_x"], squad.senses["push_y"]], axis=1))
    threats *= isinstance(order, MoveSafely)
    marching &= _altitude_px(squad, points) > TILE_PX
    _flock(own.rows, goals, threats, world.paths.passable(Body.LARGE), marching, points)
    squad.move(marching, points)


@kernel
def _flock(
    rows: Rows,
    goals: FloatGrid,
    threats: FloatGrid,
    passable: BoolGrid,
    marching: Bools,
    points: IntGrid,
) -> None:
    """Replace the waypoints of those marching, or unmark the units that have no open ground."""
    for i in range(len(rows)):
        if not marching[i]:
            continue
        unit = rows[i]
        x, y = _social_forces(rows, goals, i)
        x, y = x + goals[i, 0] + _THREAT * threats[i, 0], y + goals[i, 1] + _THREAT * threats[i, 1]
        for side in (-1, 1):
            left, up = -side * goals[i, 1], side * goals[i, 0]
            wall = 1 - clear_share(unit, left * _NARROW_PX, up * _NARROW_PX, passable)
            x, y = x - _TERRAIN * wall * left, y - _TERRAIN * wall * up
        length = max(np.hypot(x, y), 1e-6)
        dx, dy = x * _STRIDE_PX / length, y * _STRIDE_PX / length
        onward = x * goals[i, 0] + y * goals[i, 1] > 0.7 * length
        marching[i] = onward and clear_share(unit, dx, dy, passable) == 1
        points[i, 0], points[i, 1] = unit.x + dx, unit.y + dy


@subroutine
def _social_forces(rows: Rows, goals: FloatGrid, i: int) -> tuple[float, float]:
    """Cohesion, alignment with the neighbours' goals, and separation from where they will be."""
    unit, count = rows[i], 0
    near_x = near_y = along_x = along_y = apart_x = apart_y = 0.0
    for j in range(len(rows)):
        other = rows[j]
        dx, dy = float(other.x - unit.x), float(other.y - unit.y)
        if j == i or other.flying or dx * dx + dy * dy > _NEIGHBOUR_PX**2:
            continue
        count += 1
        near_x, near_y = near_x + dx, near_y + dy
        along_x, along_y = along_x + goals[j, 0], along_y + goals[j, 1]
        dx += (goals[j, 0] * other.speed - goals[i, 0] * unit.speed) * _AHEAD_FRAMES
        dy += (goals[j, 1] * other.speed - goals[i, 1] * unit.speed) * _AHEAD_FRAMES
        room = (units.WIDTH_PX[unit.type] + units.WIDTH_PX[other.type]) / 2 + 20
        distance = max(np.hypot(dx, dy), 1.0)
        overlap = max(1 - distance / room, 0.0) / distance
        apart_x, apart_y = apart_x - dx * overlap, apart_y - dy * overlap
    share = 1 / max(count, 1)
    pull = _COHESION * share / _NEIGHBOUR_PX
    return (
        pull * near_x + _ALIGNMENT * share * along_x + _SEPARATION * apart_x,
        pull * near_y + _ALIGNMENT * share * along_y + _SEPARATION * apart_y,
    )


def clear_choke(squad: Squad) -> None:
    """With the goal just past a narrow choke, those that are through walk on to let the rest in."""
    order, own = squad.order, squad.units
    if len(own) < 4 or order.route is None or not squad.free.any():
        return
    for choke in squad.world.terrain.chokes:
        if choke.width_px > _CHOKE_PX or math.dist(choke.center_px, order.goal_px) > _MOUTH_PX:
            continue
        terrain, distance_px = squad.world.terrain, own.distances_to(choke.center_px)
        areas = terrain.nearest_area_tiles[own.x // TILE_PX, own.y // TILE_PX]
        through = ~own.flying & (areas == terrain.area_at(order.goal_px))
        if (~own.flying & ~through & (distance_px < 2 * _MOUTH_PX)).any():
            onward = unit_vectors(np.subtract([order.goal_px], choke.center_px))
            outward = unit_vectors(own.points - choke.center_px)
            squad.step(through & (distance_px < _MOUTH_PX), outward + onward)
            squad.hold(through & (distance_px < 2 * _MOUTH_PX))


def in_the_way(squad: Squad) -> Bools:
    """Which units would plug a narrow place if they stood still."""
    points = squad.units.points
    narrow = [c.center_px for c in squad.world.terrain.chokes if c.width_px <= _CHOKE_PX]
    offsets = points[:, None] - np.reshape(narrow, (1, -1, 2))
    return (np.abs(offsets).max(axis=2) < _CHOKE_PX).any(axis=1)


def _altitude_px(squad: Squad, points: IntGrid) -> np.ndarray:
    altitude = squad.world.terrain.altitude
    cells = (points // WALK_PX).clip(0, np.array(altitude.shape) - 1)
    return altitude[cells[:, 0], cells[:, 1]]


def skirt_disabled(squad: Squad) -> None:
    """Units in stasis, lockdown or maelstrom are walls: take a way that avoids them."""
    world, goal_px = squad.world, squad.order.goal_px
    if not (squad.free.any() and (world.own.disabled.any() or squad.enemies.disabled.any())):
        return
    frozen = (world.own + squad.enemies).on_ground
    frozen = frozen.where(frozen.disabled).near_any(squad.units, _FROZEN_PX)
    if not frozen:
        return
    frame, planned_px, route = squad.memory.notes.get("skirt_disabled", (0, goal_px, None))
    if route is None or world.frame > frame or math.dist(planned_px, goal_px) > 4 * TILE_PX:
        cost = np.ones(world.size_tiles, np.float32)
        for x, y in frozen.points.tolist():
            corners = tile_of((x - _BULK_PX, y - _BULK_PX)), tile_of((x + _BULK_PX, y + _BULK_PX))
            cost[window(*corners[0], *corners[1])] = _OBSTACLE_COST
        route = world.paths.to_point(goal_px, Body.LARGE, cost)
        squad.memory.notes["skirt_disabled"] = world.frame + _REPLAN_FRAMES, goal_px, route
    own = squad.units
    travelling = ~own.flying & (own.distances_to(goal_px) > _ARRIVED_PX)
    squad.move(travelling, squad.waypoints(route, goal_px, 3))


def swerve(squad: Squad) -> None:
    """Told to move safely, go round where a stronger enemy is and is about to be."""
    order, own = squad.order, squad.units
    if not (isinstance(order, MoveSafely) and squad.enemies) or squad.fights:
        return
    world = squad.world
    enemies = squad.enemies.armed.that(~units.IS_WORKER).without(UnitType.SPIDER_MINE)
    frame, route = squad.memory.notes.get("swerve", (0, None))
    if route is None or world.frame > frame:
        danger = np.zeros(world.size_tiles, np.float32)
        for enemy in enemies:
            reach = int(max(enemy.ground_range, enemy.air_range) + _BERTH_PX) // TILE_PX
            for frames in _FORESEEN_FRAMES:
                x = int(enemy.x + enemy.vx * frames) // TILE_PX
                y = int(enemy.y + enemy.vy * frames) // TILE_PX
                danger[window(x, y, x, y, reach)] += 1
        body = Body.AIR if own.flying.all() else Body.LARGE
        route = world.paths.to_point(order.goal_px, body, 1 + _DANGER_COST * np.sqrt(danger))
        squad.memory.notes["swerve"] = world.frame + _REPLAN_FRAMES // 3, route
    points = squad.waypoints(route, order.goal_px, 4)
    ahead = points[:, 0] // TILE_PX, points[:, 1] // TILE_PX
    threat = np.where(own.flying, world.threat.air[ahead], world.threat.ground[ahead])
    squad.move((threat == 0) & (squad.margin_px > TILE_PX), points)
