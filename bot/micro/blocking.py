"""Blocking with bodies: holding a line, letting our own through it, and screening the weak."""

import math
from dataclasses import dataclass, field

import numpy as np

from bot.micro.formations import assign, line_slots
from bot.micro.senses import When
from bot.micro.squad import Squad
from bot.micro.traits import IS_MELEE, MELEE_PX
from bot.micro.triggers import action
from bot.orders import HoldLine, TakeFormation
from bot.rules import TILE_PX, Point, UnitOrder, units
from bot.rules.formulas import edge_distance_px
from bot.runtime.arrays import Bools, IntGrid, Ints
from bot.runtime.kernels import kernel
from bot.world import Units
from bot.world.geometry import toward
from bot.world.query import UnitRecords
from bot.world.table import NEVER

_JOIN_PX = 9 * TILE_PX
_IN_PLACE_PX = 6
_JOSTLED_PX = 40
_RESERVE_PX = 56
_ASIDE_PX = (3.5 * TILE_PX, 2 * TILE_PX)  # back, and to the side
_BROKEN_FRAMES = 96
_OPEN_FRAMES = 24
_TRAVELLER_PX = 5 * TILE_PX
_DOOR_PX = 72
_DOOR_SHUT_PX = 9 * TILE_PX
_LANE_PX = 1.5 * TILE_PX
_SCREEN_PX = 56
_SHOULDER_PX = 30
_WARDS_PX = 7 * TILE_PX
_FIRST_GATHERING, _LAST_GATHERING = UnitOrder.HARVEST1.value, UnitOrder.RETURN_MINERALS.value


@dataclass
class _Line:
    """A line's geometry, and until when it stands aside or is given up."""

    planned_for: tuple[object, ...] = ()
    middle_px: Point = (0, 0)
    inward: tuple[float, float] = (0.0, 0.0)
    """The unit vector at right angles to the line, on the side of the goal."""
    slots: IntGrid = field(default_factory=lambda: np.zeros((0, 2), np.int32))
    reserve: IntGrid = field(default_factory=lambda: np.zeros((0, 2), np.int32))
    is_door: bool = False
    """It is so short that any walker or two will plug it."""
    open_until: int = NEVER
    broken_until: int = NEVER

    def depth_px(self, group: Units) -> np.ndarray:
        """How far behind the line each unit is."""
        (x, y), (dx, dy) = self.middle_px, self.inward
        return (group.x - x) * dx + (group.y - y) * dy


def _line_of(squad: Squad) -> _Line:
    order, line = squad.order, squad.state(_Line)
    assert isinstance(order, HoldLine)
    if line.planned_for != (order.ends_px, order.goal_px):
        (x1, y1), (x2, y2) = order.ends_px
        length_px = max(math.dist(*order.ends_px), 1)
        dx, dy = (y1 - y2) / length_px, (x2 - x1) / length_px
        sign = 1 if dx * (order.goal_px[0] - x1) + dy * (order.goal_px[1] - y1) >= 0 else -1
        line.planned_for, line.is_door = (order.ends_px, order.goal_px), length_px <= _DOOR_PX
        line.middle_px, line.inward = ((x1 + x2) // 2, (y1 + y2) // 2), (sign * dx, sign * dy)
        line.slots = line_slots(order.ends_px)
        line.reserve = (line.slots + np.multiply(line.inward, _RESERVE_PX)).astype(np.int32)
    return line


@action(orders=HoldLine)
def let_through(squad: Squad) -> None:
    """The line stands back while one of ours has to cross it, unless the enemy would get in too."""
    world, own, line = squad.world, squad.units, _line_of(squad)
    enemies = _fighters(squad)
    if enemies and enemies.near(line.middle_px, _TRAVELLER_PX):
        return
    is_safe = not (line.is_door and enemies.near(line.middle_px, _DOOR_SHUT_PX))
    near = world.own.near(line.middle_px, _TRAVELLER_PX)
    if _is_crossed(near.rows, own.id, *line.middle_px, *line.inward, is_safe):
        line.open_until = world.frame + _OPEN_FRAMES
    if world.frame >= line.open_until:
        return
    inward = np.array(line.inward)
    across = inward[::-1] * [-1, 1]
    aside_px = (own.points - line.middle_px) @ across
    in_the_lane = (np.abs(aside_px) < _LANE_PX) & (line.depth_px(own) > -TILE_PX) & line.is_door
    blocking = (IS_MELEE.take(own.type) | in_the_lane) & ~own.flying
    blocking &= own.distances_to(line.middle_px) < _TRAVELLER_PX
    side = np.where(own.id % 2, 1, -1)[:, None] * across
    squad.move(blocking, line.middle_px + inward * _ASIDE_PX[0] + side * _ASIDE_PX[1])


@kernel
def _is_crossed(
    near: UnitRecords, squad_ids: Ints, x: int, y: int, in_x: float, in_y: float, is_safe: bool
) -> bool:
    """Whether a walker is on its way in; or, if it is safe, one of another squad on its way out."""
    for i in range(len(near)):
        unit = near[i]
        ghosts = _FIRST_GATHERING <= unit.order <= _LAST_GATHERING  # it passes through bodies
        if unit.flying or ghosts or not (unit.moving or unit.order == UnitOrder.MOVE.value):
            continue
        is_member = False
        for member in squad_ids:
            is_member |= member == unit.id
        if (unit.x - x) * in_x + (unit.y - y) * in_y < -TILE_PX or (is_safe and not is_member):
            return True
    return False


@action(orders=HoldLine)
def hold_line(squad: Squad) -> None:
    """Melee units stand shoulder to shoulder across a choke, with the rest of them in reserve.

    Any walker will do in the door of a wall, or against what cannot be seen. The line is given up
    when it has too few bodies, is shot at from afar, or has most of the enemy behind it.
    """
    own, frame, line, enemies = squad.units, squad.world.frame, _line_of(squad), _fighters(squad)
    near = squad.free & ~own.flying & (own.distances_to(line.middle_px) < _JOIN_PX)
    bodies = melee = near & IS_MELEE.take(own.type)
    any_will_do = (line.is_door and enemies) or np.count_nonzero(enemies.hidden)
    if any_will_do and np.count_nonzero(melee) < len(line.slots):
        bodies = near & (own.ground_dpf > 0) & (own.speed > 0)
    engaged = bool(enemies and np.count_nonzero(bodies & (squad.margin_px < TILE_PX)))
    if np.count_nonzero(bodies) < (len(line.slots) / 2 + 0.5 if engaged else len(line.slots)):
        return
    inside = np.count_nonzero(line.depth_px(enemies) > TILE_PX) if enemies else 0
    if enemies:
        in_reach = enemies.distances_to(line.middle_px) < enemies.ground_range + 2 * TILE_PX
        shot_at = np.count_nonzero(in_reach & (enemies.ground_range > MELEE_PX))
        if shot_at or 2 * inside > len(enemies):
            line.broken_until = frame + _BROKEN_FRAMES
    if frame < line.broken_until:
        return
    points = own.points
    blockers, places = assign(points, bodies, line.slots)
    if engaged:
        squad.attack(blockers, _strikes(own.rows, squad.enemies.rows, blockers, places, frame))
    _stand(squad, blockers, places)
    if not inside:
        _stand(squad, *assign(points, melee & ~blockers, line.reserve))


@kernel
def _strikes(
    ours: UnitRecords, theirs: UnitRecords, blockers: Bools, places: IntGrid, frame: int
) -> Ints:
    """The weakest that each can hit without a step. Left to hold, a unit spreads its blows."""
    targets = np.full(len(ours), -1, np.int32)
    for i in range(len(ours)):
        unit, least = ours[i], np.inf
        jostled = max(abs(places[i, 0] - unit.x), abs(places[i, 1] - unit.y)) > _JOSTLED_PX
        for j in range(len(theirs) if blockers[i] and not jostled else 0):
            enemy = theirs[j]
            standing = enemy.moved_frame < frame - 1  # a runner would draw it out of line
            fair = enemy.visible and not (enemy.hidden or enemy.invincible or enemy.flying)
            gap_px = edge_distance_px(unit.type, unit.x, unit.y, enemy.type, enemy.x, enemy.y)
            in_reach = gap_px <= min(unit.ground_range, MELEE_PX) and enemy.ground_dpf > 0
            if standing and fair and in_reach and enemy.hp + enemy.shields < least:
                targets[i], least = j, enemy.hp + enemy.shields
    return targets


def _stand(squad: Squad, mask: Bools, places: IntGrid) -> None:
    squad.hold(mask & _in_place(squad.units.rows, places))
    squad.move(mask, places)


@kernel
def _in_place(ours: UnitRecords, places: IntGrid) -> Bools:
    mask = np.zeros(len(ours), np.bool_)
    for i in range(len(ours)):
        mask[i] = max(abs(places[i, 0] - ours[i].x), abs(places[i, 1] - ours[i].y)) <= _IN_PLACE_PX
    return mask


def _fighters(squad: Squad) -> Units:
    enemies = squad.enemies
    if not enemies:
        return enemies
    armed = (enemies.ground_dpf > 0) & (enemies.attacking | ~units.IS_WORKER.take(enemies.type))
    return enemies.where(armed & enemies.visible)


@action(has=IS_MELEE, orders=TakeFormation, when=When.ENEMY_IN_SIGHT | When.ENEMY_ARMED)
def screen(squad: Squad) -> None:
    """On guard, melee units await a melee charge just in front of the guns, or the workers."""
    own, enemies = squad.units, _fighters(squad)
    if not enemies or np.count_nonzero(enemies.attacking | (enemies.ground_range > MELEE_PX)):
        return
    guards = squad.of(IS_MELEE)
    ranged = own.where(squad.is_ranged & ~own.flying) + squad.world.buildings.armed
    posted = own.where(guards)
    wards = ranged.near_any(posted, _WARDS_PX) or squad.world.workers.near_any(posted, _WARDS_PX)
    if not wards or squad.margin_px[guards].min() < TILE_PX:
        return
    gaps_px = wards.distances_to_nearest(enemies)
    if gaps_px.min() < _SCREEN_PX + TILE_PX:
        return
    front = wards[gaps_px.argmin()].at
    middle = toward(front, enemies.center, _SCREEN_PX)
    across = np.array([front[1] - middle[1], middle[0] - front[0]]) / _SCREEN_PX
    count = np.count_nonzero(guards)
    slots = middle + np.outer(np.arange(count) - (count - 1) / 2, across) * _SHOULDER_PX
    _stand(squad, *assign(own.points, guards, slots.astype(np.int32)))
