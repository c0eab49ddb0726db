"""Whom each unit of a squad would attack."""

import math
from dataclasses import dataclass

import numpy as np

from bot.combat import DEFAULT_EVALUATIONS, choose_targets, evaluation_ms
from bot.micro.senses import has_lost_a_target
from bot.micro.squad import Squad
from bot.orders import AttackArea, AttackUnits, HoldLine, Scout, TakeFormation
from bot.rules import TILE_PX, units
from bot.runtime.arrays import Bools, Floats, Ints
from bot.runtime.budget import Budget
from bot.runtime.kernels import kernel
from bot.world import World
from bot.world.query import IS_SOLDIER, UnitRecords, distance_px, is_near_any

RETARGET_EVERY_FRAMES = 6
_GROUND_KEPT_FRAMES = 24
_AT_GOAL_PX = 9 * TILE_PX
_IN_THE_WAY_PX = 6 * TILE_PX
_LEASH_PX = 6 * TILE_PX
_BEFORE_THE_LINE_PX = 3 * TILE_PX
_DETOUR, _DETOUR_PX = 1.5, 8 * TILE_PX


@dataclass
class _Aim:
    """When to aim next, and what was lately worked out about the ground under a squad."""

    next_frame: int = 0
    ground_until_frame: int = 0
    walks: bool = True
    walled_off: bool = False
    our_way_px: float = 0.0
    """From the squad to our home."""
    line_way_px: float = 0.0
    """From the far side of a line that it holds."""


class Aimer:
    def __init__(self, world: World, budget: Budget, method: str, seed: int) -> None:
        self._world, self._budget, self._method, self._seed = world, budget, method, seed

    def aim(self, squad: Squad) -> None:
        """Choose `squad.targets` anew if it is time to, or if one of them has gone."""
        aim, frame = squad.state(_Aim), self._world.frame
        if frame >= aim.next_frame or has_lost_a_target(
            squad.units.rows, squad.senses, squad.unit_memories
        ):
            aim.next_frame = frame + RETARGET_EVERY_FRAMES
            squad.targets = self._choose(squad)

    def _choose(self, squad: Squad) -> Ints:
        world, allowed = self._world, fair_game(squad)
        if not np.count_nonzero(allowed):
            return np.full(len(squad.units), -1, np.int32)
        ours, theirs = world.as_army(squad.units, True), world.as_army(squad.enemies, False)
        theirs.fighters["hidden"] |= ~allowed  # nobody aims at what is hidden
        cost_ms = evaluation_ms(len(squad.units), len(allowed))
        effort = self._budget.grant(DEFAULT_EVALUATIONS, cost_ms)
        seed = self._seed + world.frame
        return choose_targets(ours, theirs, squad.targets, self._method, effort, seed)


def fair_game(squad: Squad) -> Bools:
    """The enemies that are within reach already, or that the order makes it worth walking to."""
    own, enemies, order = squad.units.rows, squad.enemies, squad.order
    if isinstance(order, Scout) and units.IS_WORKER[own["type"]].all():
        return np.zeros(len(enemies), np.bool_)  # what it sees is worth more than a scuffle
    ground = _ground_under(squad)
    their_way_px = squad.way_home.at_many(enemies.x, enemies.y)
    leash_px = math.inf
    if isinstance(order, AttackUnits):
        wanted = np.isin(enemies.id, order.unit_ids) | IS_SOLDIER.take(enemies.type)
    elif isinstance(order, TakeFormation):
        wanted = _intruders(own, enemies.rows, *order.goal_px, order.radius_px, is_posted(squad))
        leash_px = order.radius_px + _LEASH_PX
        if is_behind_its_line(squad):  # they have to come through the choke, not we
            wanted &= their_way_px < ground.line_way_px + 2 * TILE_PX
    else:
        within_px = math.inf if isinstance(order, AttackArea) else _IN_THE_WAY_PX
        wanted = _opponents(own, enemies.rows, *order.goal_px, ground.walled_off, within_px)
    if ground.walks:
        our_way_px = ground.our_way_px
        _drop_those_over_a_cliff(enemies.rows, their_way_px, our_way_px, *squad.center_px, wanted)
    _add_those_at_hand(own, enemies.rows, *order.goal_px, leash_px, wanted)
    return wanted


def is_posted(squad: Squad) -> bool:
    """Whether it has got to the place that it is to guard. On the way it may be in a battle."""
    order = squad.order
    assert isinstance(order, TakeFormation)
    return math.dist(squad.center_px, order.goal_px) < order.radius_px + _LEASH_PX


def is_behind_its_line(squad: Squad) -> bool:
    """Whether it is to hold a line, and has got there. On the way it is a squad like any other."""
    if not isinstance(squad.order, HoldLine):
        return False
    ground = _ground_under(squad)
    return not ground.our_way_px > ground.line_way_px + _BEFORE_THE_LINE_PX


def _ground_under(squad: Squad) -> _Aim:
    aim, order, frame = squad.state(_Aim), squad.order, squad.world.frame
    if frame >= aim.ground_until_frame:
        aim.ground_until_frame = frame + _GROUND_KEPT_FRAMES
        aim.walks = bool(np.count_nonzero(squad.units.flying) < len(squad.units))
        aim.walled_off = order.route is not None and math.isinf(order.route.at(squad.center_px))
        aim.our_way_px = squad.way_home.at(squad.center_px)
        if isinstance(order, HoldLine):
            aim.line_way_px = squad.way_home.at(order.facing_px)
    return aim


@kernel
def _intruders(
    ours: UnitRecords, theirs: UnitRecords, goal_x: int, goal_y: int, radius_px: float, posted: bool
) -> Bools:
    """On guard: those within the radius, and those that shoot at us, unless to draw us off."""
    wanted = np.empty(len(theirs), np.bool_)
    for j in range(len(theirs)):
        enemy = theirs[j]
        armed = enemy.ground_dpf > 0 and not units.IS_WORKER[enemy.type]
        reach_px, out_px = enemy.ground_range + TILE_PX, distance_px(enemy, goal_x, goal_y)
        is_bait = out_px > radius_px + max(reach_px, _LEASH_PX)
        is_bait &= posted and enemy.speed > 0
        wanted[j] = out_px < radius_px or (
            armed and not is_bait and is_near_any(enemy, ours, reach_px)
        )
    return wanted


@kernel
def _opponents(
    ours: UnitRecords,
    theirs: UnitRecords,
    goal_x: int,
    goal_y: int,
    walled_off: bool,
    within_px: float,
) -> Bools:
    """On the move: what fights, what is at the goal, and any building if the way is shut."""
    wanted = np.empty(len(theirs), np.bool_)
    for j in range(len(theirs)):
        enemy = theirs[j]
        fights = IS_SOLDIER[enemy.type] or (
            enemy.ground_dpf > 0 and not units.IS_WORKER[enemy.type]
        )
        blocks = walled_off and units.IS_BUILDING[enemy.type] and not enemy.flying
        matters = fights or blocks or distance_px(enemy, goal_x, goal_y) < _AT_GOAL_PX
        wanted[j] = matters and is_near_any(enemy, ours, within_px)
    return wanted


@kernel
def _drop_those_over_a_cliff(
    theirs: UnitRecords, their_way_px: Floats, our_way_px: float, x: int, y: int, wanted: Bools
) -> None:
    """They are much further by ground than by air, going by each side's way to our home."""
    for j in range(len(theirs) if np.isfinite(our_way_px) else 0):
        enemy = theirs[j]
        apart = abs(their_way_px[j] - our_way_px) > _DETOUR * distance_px(enemy, x, y) + _DETOUR_PX
        placed = np.isfinite(their_way_px[j]) or not units.IS_BUILDING[enemy.type]
        if apart and placed and not enemy.flying:
            wanted[j] = False


@kernel
def _add_those_at_hand(
    ours: UnitRecords, theirs: UnitRecords, goal_x: int, goal_y: int, leash_px: float, wanted: Bools
) -> None:
    """And leave only what can be attacked."""
    reach_px = 0.0
    for i in range(len(ours)):
        reach_px = max(reach_px, ours[i].ground_range, ours[i].air_range)
    for j in range(len(theirs)):
        enemy = theirs[j]
        if not enemy.visible or enemy.hidden or enemy.invincible:
            wanted[j] = False
        elif not wanted[j] and distance_px(enemy, goal_x, goal_y) < leash_px:
            wanted[j] = is_near_any(
                enemy, ours, reach_px + TILE_PX + units.WIDTH_PX[enemy.type] / 2
            )
