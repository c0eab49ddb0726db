"""Lurkers, which fight only from under the ground."""

from dataclasses import dataclass, field

import numpy as np

from bot.micro import Squad, When, action
from bot.micro.escorts import is_exposed
from bot.orders import Drop, TakeFormation
from bot.rules import TILE_PX, UnitOrder, UnitType, units
from bot.runtime.arrays import Bools
from bot.world import Units
from bot.world.query import IS_BYPRODUCT

_RANGE_PX = 6 * TILE_PX + 16
_WARNING_PX = 2 * TILE_PX
_QUIET_FRAMES = 72
_POST_PX = 5 * TILE_PX
_DIGGING = (UnitOrder.BURROWING.value, UnitOrder.UNBURROWING.value)


@dataclass
class _Diggers:
    busy_frame: dict[int, int] = field(default_factory=dict)


@action(has=UnitType.LURKER)
def unburrow(squad: Squad) -> None:
    """Come up once there has been nothing in reach for a while. Until then, they pick targets."""
    own, frame = squad.units, squad.world.frame
    busy_frame, lurkers = squad.shared_state(_Diggers).busy_frame, own.are(UnitType.LURKER)
    squad.leave_be(lurkers & np.isin(own.order, _DIGGING))
    # One that the enemy cannot see is safest where it is.
    hiding = ~is_exposed(squad) & (squad.margin_px < TILE_PX) & (not squad.fights)
    stays = _is_wanted_down(squad, _WARNING_PX) | hiding
    for index, lurker in squad.each(lurkers & own.burrowed):
        if stays[index]:
            busy_frame[lurker.id] = frame
        if frame > busy_frame.get(lurker.id, 0) + _QUIET_FRAMES:
            squad.claim(index).burrow(lurker.id, on=False)
    squad.leave_be(lurkers & own.burrowed)


@action(has=UnitType.LURKER)
def burrow(squad: Squad) -> None:
    """Dig in once an enemy is well within range, or on reaching a post."""
    own, order = squad.units, squad.order
    wanted = own.are(UnitType.LURKER) & _is_wanted_down(squad, -TILE_PX)
    if isinstance(order, Drop):
        wanted &= own.distances_to(order.goal_px) < 2 * _RANGE_PX
    for index, lurker in squad.each(wanted):
        squad.shared_state(_Diggers).busy_frame[lurker.id] = squad.world.frame
        squad.claim(index).burrow(lurker.id)


@action(has=UnitType.LURKER, when=When.FIGHTING | When.ENEMY_IN_SIGHT)
def creep_up(squad: Squad) -> None:
    """A lurker that is up has no weapon, and walks towards the nearest enemy."""
    if marks := _marks(squad):
        for index, lurker in squad.each_free(UnitType.LURKER):
            mark = (marks.armed or marks).nearest(lurker.at)
            assert mark
            squad.claim(index, mark.id).move(lurker.id, mark.at)


def _is_wanted_down(squad: Squad, margin_px: int) -> Bools:
    own, order, marks = squad.units, squad.order, _marks(squad)
    is_building = units.IS_BUILDING.take(marks.type)
    wanted = own.distances_to_nearest(marks.where(~is_building)) < _RANGE_PX + margin_px
    wanted |= own.distances_to_nearest(marks.where(is_building)) < _RANGE_PX + max(margin_px, 0) / 2
    if isinstance(order, TakeFormation):
        there = own.distances_to(order.goal_px) < _POST_PX + 6 * len(own)
        wanted |= there & (own.idle | own.burrowed | (own.order == UnitOrder.HOLD_POSITION.value))
    return wanted


def _marks(squad: Squad) -> Units:
    enemies = squad.enemies
    return enemies.where(enemies.attackable & ~(enemies.flying | IS_BYPRODUCT.take(enemies.type)))
