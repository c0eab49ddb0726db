"""Marching as a body: flocking along the order's map, out of chokes and round obstacles."""

import math
from dataclasses import dataclass

import numpy as np

from bot.micro.senses import Senses, When
from bot.micro.squad import Squad, unit_vectors
from bot.micro.steering import clear_share, direction, in_squares
from bot.micro.triggers import action
from bot.orders import AttackArea, MoveSafely
from bot.rules import TILE_PX, WALK_PX, Point, UnitType, units
from bot.runtime.arrays import BoolGrid, Bools, FloatGrid, IntGrid, ShortGrid
from bot.runtime.kernels import kernel, subroutine
from bot.terrain import Body, DistanceMap
from bot.terrain.grids import window
from bot.world import Units
from bot.world.constraints import tile_of
from bot.world.query import UnitRecords, distance_px
from bot.world.table import NEVER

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


@action(orders=(AttackArea, MoveSafely))
def flock(squad: Squad) -> None:
    """March abreast rather than in file. Where the way is not open, `advance` takes over."""
    order, own = squad.order, squad.units
    if len(own) >= 3:
        points = squad.waypoints(order.route, order.goal_px, 8)
        wariness = _THREAT * isinstance(order, MoveSafely)
        ground = squad.passable, squad.world.terrain.altitude
        marching = _flock(own.rows, squad.senses, *order.goal_px, wariness, *ground, points)
        squad.move(marching, points)


@kernel
def _flock(
    ours: UnitRecords,
    senses: Senses,
    goal_x: int,
    goal_y: int,
    wariness: float,
    passable: BoolGrid,
    altitude: ShortGrid,
    points: IntGrid,
) -> Bools:
    """Replace the waypoints of the walkers that have open ground ahead, and say which they are."""
    marching, ways = np.zeros(len(ours), np.bool_), np.empty((len(ours), 2), np.float32)
    for i in range(len(ours)):
        ways[i, 0], ways[i, 1] = direction(points[i, 0] - ours[i].x, points[i, 1] - ours[i].y)
    for i in range(len(ours)):
        unit, sense = ours[i], senses[i]
        if unit.flying or not sense.free or distance_px(unit, goal_x, goal_y) <= _ARRIVED_PX:
            continue
        cell_x = min(max(points[i, 0] // WALK_PX, 0), altitude.shape[0] - 1)
        cell_y = min(max(points[i, 1] // WALK_PX, 0), altitude.shape[1] - 1)
        if altitude[cell_x, cell_y] <= TILE_PX:
            continue
        x, y = _social_forces(ours, ways, i)
        push_x, push_y = direction(sense.push_x, sense.push_y)
        x, y = x + ways[i, 0] + wariness * push_x, y + ways[i, 1] + wariness * push_y
        for side in (-1, 1):
            left, up = -side * ways[i, 1], side * ways[i, 0]
            wall = 1 - clear_share(unit, left * _NARROW_PX, up * _NARROW_PX, passable)
            x, y = x - _TERRAIN * wall * left, y - _TERRAIN * wall * up
        x, y = direction(x, y)
        onward = x * ways[i, 0] + y * ways[i, 1] > 0.7
        marching[i] = onward and clear_share(unit, x * _STRIDE_PX, y * _STRIDE_PX, passable) == 1
        points[i, 0], points[i, 1] = unit.x + x * _STRIDE_PX, unit.y + y * _STRIDE_PX
    return marching


@subroutine
def _social_forces(ours: UnitRecords, ways: FloatGrid, i: int) -> tuple[float, float]:
    """Cohesion, alignment with the neighbours' ways, and separation from where they will be."""
    unit, count = ours[i], 0
    near_x = near_y = along_x = along_y = apart_x = apart_y = 0.0
    for j in range(len(ours)):
        other = ours[j]
        dx, dy = float(other.x - unit.x), float(other.y - unit.y)
        if j == i or other.flying or dx * dx + dy * dy > _NEIGHBOUR_PX**2:
            continue
        count += 1
        near_x, near_y = near_x + dx, near_y + dy
        along_x, along_y = along_x + ways[j, 0], along_y + ways[j, 1]
        dx += (ways[j, 0] * other.speed - ways[i, 0] * unit.speed) * _AHEAD_FRAMES
        dy += (ways[j, 1] * other.speed - ways[i, 1] * unit.speed) * _AHEAD_FRAMES
        room = (units.WIDTH_PX[unit.type] + units.WIDTH_PX[other.type]) / 2 + 20
        if dx * dx + dy * dy < room * room:
            distance = max(np.sqrt(dx * dx + dy * dy), 1.0)
            overlap = (1 - distance / room) / distance
            apart_x, apart_y = apart_x - dx * overlap, apart_y - dy * overlap
    share = 1 / max(count, 1)
    pull = _COHESION * share / _NEIGHBOUR_PX
    return (
        pull * near_x + _ALIGNMENT * share * along_x + _SEPARATION * apart_x,
        pull * near_y + _ALIGNMENT * share * along_y + _SEPARATION * apart_y,
    )


@dataclass
class _NarrowChokes:
    centers_px: IntGrid | None = None


def _narrow_chokes_px(squad: Squad) -> IntGrid:
    known = squad.shared_state(_NarrowChokes)
    if known.centers_px is None:
        narrow = [c.center_px for c in squad.world.terrain.chokes if c.width_px <= _CHOKE_PX]
        known.centers_px = np.array(narrow, np.int32).reshape(-1, 2)
    return known.centers_px


@dataclass
class _Mouths:
    goal_px: Point | None = None
    chokes_px: tuple[Point, ...] = ()


@action()
def clear_choke(squad: Squad) -> None:
    """With the goal just past a narrow choke, those that are through walk on to let the rest in."""
    order, own, terrain = squad.order, squad.units, squad.world.terrain
    if len(own) < 4 or order.route is None:
        return
    mouths = squad.state(_Mouths)
    if mouths.goal_px != order.goal_px:
        narrow = _narrow_chokes_px(squad).tolist()
        near = ((x, y) for x, y in narrow if math.dist((x, y), order.goal_px) <= _MOUTH_PX)
        mouths.goal_px, mouths.chokes_px = order.goal_px, tuple(near)
    for choke_px in mouths.chokes_px:
        apart_px = own.distances_to(choke_px)
        areas = terrain.nearest_area_tiles[own.x // TILE_PX, own.y // TILE_PX]
        through = ~own.flying & (areas == terrain.area_at(order.goal_px))
        if np.count_nonzero(~own.flying & ~through & (apart_px < 2 * _MOUTH_PX)):
            onward = unit_vectors(np.subtract([order.goal_px], choke_px))
            outward = unit_vectors(own.points - choke_px)
            squad.step(through & (apart_px < _MOUTH_PX), outward + onward)
            squad.hold(through & (apart_px < 2 * _MOUTH_PX))


def in_the_way(squad: Squad) -> Bools:
    """Which units would plug a narrow place if they stood still."""
    return in_squares(squad.units.rows, _narrow_chokes_px(squad), _CHOKE_PX - 1)


@dataclass
class Detour:
    """A way of a squad's own to its goal, which is costly to find and so is kept for a while."""

    route: DistanceMap | None = None
    goal_px: Point = (0, 0)
    until_frame: int = NEVER

    def current(self, squad: Squad) -> DistanceMap | None:
        moved = math.dist(self.goal_px, squad.order.goal_px) > 4 * TILE_PX
        return None if moved or squad.world.frame > self.until_frame else self.route

    def plan(self, squad: Squad, body: Body, cost: FloatGrid, frames: int) -> DistanceMap:
        self.goal_px, self.until_frame = squad.order.goal_px, squad.world.frame + frames
        self.route = squad.world.paths.to_point(self.goal_px, body, cost)
        return self.route


class _RoundTheFrozen(Detour):
    pass


class _RoundTheEnemy(Detour):
    pass


@action()
def skirt_disabled(squad: Squad) -> None:
    """Units in stasis, lockdown or maelstrom are walls: take a way that avoids them."""
    world, own, goal_px = squad.world, squad.units, squad.order.goal_px
    if not (np.count_nonzero(world.own.disabled) or np.count_nonzero(squad.enemies.disabled)):
        return
    frozen = (world.own + squad.enemies).on_ground
    frozen = frozen.where(frozen.disabled).near_any(own, _FROZEN_PX)
    travelling = squad.free & ~own.flying & (own.distances_to(goal_px) > _ARRIVED_PX)
    if not (frozen and np.count_nonzero(travelling)):
        return
    detour = squad.state(_RoundTheFrozen)
    if (route := detour.current(squad)) is None:
        cost = np.ones(world.size_tiles, np.float32)
        for x, y in frozen.points.tolist():
            corners = tile_of((x - _BULK_PX, y - _BULK_PX)), tile_of((x + _BULK_PX, y + _BULK_PX))
            cost[window(*corners[0], *corners[1])] = _OBSTACLE_COST
        route = detour.plan(squad, Body.LARGE, cost, _REPLAN_FRAMES)
    squad.move(travelling, squad.waypoints(route, goal_px, 3))


@action(orders=MoveSafely, when=When.FLEEING)
def swerve(squad: Squad) -> None:
    """Told to move safely, go round where a stronger enemy is and is about to be."""
    world, own, detour = squad.world, squad.units, squad.state(_RoundTheEnemy)
    unpressed = squad.free & (squad.margin_px > TILE_PX)
    if not np.count_nonzero(unpressed):
        return
    if (route := detour.current(squad)) is None:
        body = Body.AIR if own.flying.all() else Body.LARGE
        route = detour.plan(squad, body, danger_costs(squad, squad.enemies), _REPLAN_FRAMES // 2)
    points = squad.waypoints(route, squad.order.goal_px, 4)
    ahead = points[:, 0] // TILE_PX, points[:, 1] // TILE_PX
    threat = np.where(own.flying, world.threat.air[ahead], world.threat.ground[ahead])
    squad.move(unpressed & (threat == 0), points)


def danger_costs(squad: Squad, enemies: Units) -> FloatGrid:
    """For a distance map that keeps away from where these enemies are and are about to be."""
    cost = np.zeros(squad.world.size_tiles, np.float32)
    _foresee(enemies.armed.that(~units.IS_WORKER).without(UnitType.SPIDER_MINE).rows, cost)
    return cost


@kernel
def _foresee(theirs: UnitRecords, cost: FloatGrid) -> None:
    """Fill in the cost of each tile, by how many enemies will be within reach of it."""
    for j in range(len(theirs)):
        enemy = theirs[j]
        reach = int(max(enemy.ground_range, enemy.air_range) + _BERTH_PX) // TILE_PX
        for frames in _FORESEEN_FRAMES:
            x = int(enemy.x + enemy.vx * frames) // TILE_PX
            y = int(enemy.y + enemy.vy * frames) // TILE_PX
            for tx in range(max(x - reach, 0), min(x + reach + 1, cost.shape[0])):
                for ty in range(max(y - reach, 0), min(y + reach + 1, cost.shape[1])):
                    cost[tx, ty] += 1
    for tx in range(cost.shape[0]):
        for ty in range(cost.shape[1]):
            cost[tx, ty] = 1 + _DANGER_COST * np.sqrt(cost[tx, ty])
