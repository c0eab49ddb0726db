"""Claiming units for an action, and picking out those that a command would be news to.

The game shows each unit's order, a command still on its way included. Most frames change none of
them, so only the few that differ are left for Python to send.
"""

import numpy as np

from bot.micro.senses import NO_ACTION, Sense, Senses, UnitMemories
from bot.rules import UnitOrder
from bot.runtime.arrays import Bools, IntGrid, Ints
from bot.runtime.kernels import kernel, subroutine
from bot.world import Unit
from bot.world.query import UnitRecords, distance_px

_SAME_PLACE_PX = 16
_UNDER_WAY_FRAMES = 24
_SAME_WAY = 0.985  # the cosine of ten degrees


@kernel
def claim_to_move(
    ours: UnitRecords, senses: Senses, mask: Bools, action: int, points: IntGrid
) -> IntGrid:
    """Returns an id and a point for each unit that is not on its way there already."""
    news, count = np.empty((len(ours), 3), np.int32), 0
    for i in range(len(ours)):
        x, y = points[i, 0], points[i, 1]
        if mask[i] and _take(senses[i], action, -1) and not _is_heading_for(ours[i], x, y):
            news[count, 0], news[count, 1], news[count, 2] = ours[i].id, x, y
            count += 1
    return news[:count]


@kernel
def claim_to_attack(
    ours: UnitRecords, senses: Senses, mask: Bools, action: int, theirs: UnitRecords, targets: Ints
) -> IntGrid:
    """Returns an id and a target's id for each unit that is not attacking it already."""
    news, count = np.empty((len(ours), 2), np.int32), 0
    for i in range(len(ours)):
        if not (mask[i] and 0 <= targets[i] < len(theirs)):
            continue
        unit, target_id = ours[i], theirs[targets[i]].id
        at_it = unit.order == UnitOrder.ATTACK_UNIT.value and unit.target == target_id
        if _take(senses[i], action, target_id) and not at_it:
            news[count, 0], news[count, 1] = unit.id, target_id
            count += 1
    return news[:count]


@kernel
def claim_to_hold(ours: UnitRecords, senses: Senses, mask: Bools, action: int) -> Ints:
    """Returns the ids of the units that are not holding already."""
    news, count = np.empty(len(ours), np.int32), 0
    for i in range(len(ours)):
        holding = ours[i].order == UnitOrder.HOLD_POSITION.value
        if mask[i] and _take(senses[i], action, -1) and not holding:
            news[count] = ours[i].id
            count += 1
    return news[:count]


@kernel
def changed_claims(ours: UnitRecords, senses: Senses, memories: UnitMemories) -> IntGrid:
    """Remember the claims. Returns an id, an action and a target's id for each that is new."""
    news, count = np.empty((len(ours), 3), np.int32), 0
    for i in range(len(ours)):
        now, before = senses[i], memories[ours[i].id]
        same = now.action == before.action and now.action_target == before.action_target
        if now.action != NO_ACTION and not same:
            before.action, before.action_target = now.action, now.action_target
            news[count, 0], news[count, 1] = ours[i].id, now.action
            news[count, 2] = now.action_target
            count += 1
    return news[:count]


@subroutine
def _take(sense: Sense, action: int, target_id: int) -> bool:
    if not sense.free:
        return False
    sense.free, sense.action, sense.action_target = False, action, target_id
    return True


@subroutine
def _is_heading_for(unit: Unit, x: int, y: int) -> bool:
    """Whether it is walking to the point, or has a second's walk left on the line to it."""
    if unit.order != UnitOrder.MOVE.value:
        return False
    if max(abs(unit.goal_x - x), abs(unit.goal_y - y)) <= _SAME_PLACE_PX:
        return True
    left_px, new_px = distance_px(unit, unit.goal_x, unit.goal_y), distance_px(unit, x, y)
    along = (unit.goal_x - unit.x) * (x - unit.x) + (unit.goal_y - unit.y) * (y - unit.y)
    on_the_line = along > _SAME_WAY * left_px * new_px
    return on_the_line and _UNDER_WAY_FRAMES * unit.speed < left_px < new_px
