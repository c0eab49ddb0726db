"""Arriving as one army: the leaders of an attack wait for stragglers and for slow support."""

from dataclasses import dataclass

import numpy as np

from bot.micro.flocking import in_the_way
from bot.micro.senses import When
from bot.micro.squad import Squad
from bot.micro.traits import IS_FLYING_DETECTOR, IS_SLOW
from bot.micro.triggers import action
from bot.orders import AttackArea
from bot.rules import TILE_PX, UnitType
from bot.runtime.arrays import Bools, Floats
from bot.runtime.kernels import kernel, subroutine
from bot.world import Unit, Units
from bot.world.query import UnitRecords, distance_px
from bot.world.table import NEVER

_REST_SHARE = 0.6  # of the longest wait, before the next
_SPREAD_PX_A_ROOT_UNIT = 28
_CLOSED_UP = 0.6
_BULK = 0.75  # of a squad's walkers
_SLOW_TRAIL_PX = 2 * TILE_PX
_SUPPORT_LEAD_PX = 3 * TILE_PX
_COMING_PX = 14 * TILE_PX
_AMBUSHERS = (UnitType.VULTURE, UnitType.SPIDER_MINE, UnitType.LURKER, UnitType.DARK_TEMPLAR)
"""Enemies that lay mines, or strike unseen."""


@dataclass
class _Wait:
    begun_frame: int = NEVER


class _WaitForSupport(_Wait):
    pass


@action(orders=AttackArea, when=When.UNENGAGED)
def regroup(squad: Squad) -> None:
    """The leaders of a strung-out squad wait for the rest, so that it closes up forwards."""
    own = squad.units
    if len(own) >= 3 and (to_go_px := _to_go_px(squad, own)) is not None:
        limit_px = squad.settings.march_spread_px + _SPREAD_PX_A_ROOT_UNIT * len(own) ** 0.5
        squad.hold(_waiting(squad, squad.state(_Wait), _leads_px(own.rows, to_go_px), limit_px))


@kernel
def _leads_px(ours: UnitRecords, to_go_px: Floats) -> Floats:
    """How far each walker is ahead of the bulk of the squad. All 0 if one has no way at all."""
    leads_px, walkers = np.zeros(len(ours), np.float32), 0
    for i in range(len(ours)):
        if _walks(ours[i]) and not np.isfinite(to_go_px[i]):
            return leads_px
        walkers += _walks(ours[i])
    bulk_px = np.inf
    for i in range(len(ours)):
        level = 0
        for k in range(len(ours) if _walks(ours[i]) and to_go_px[i] < bulk_px else 0):
            level += _walks(ours[k]) and to_go_px[k] <= to_go_px[i]
        if level > _BULK * walkers:
            bulk_px = to_go_px[i]
    for i in range(len(ours)):
        leads_px[i] = bulk_px - to_go_px[i] if _walks(ours[i]) else 0
    return leads_px


@subroutine
def _walks(unit: Unit) -> bool:
    return not unit.flying and unit.transport < 0 and unit.speed > 0 and not unit.burrowed


@action(orders=AttackArea, when=When.UNENGAGED)
def await_support(squad: Squad) -> None:
    """Keep to the pace of slow units, such as reavers and templar, and of a needed detector.

    Slow units that have dropped out of the squad, or are about to join it, count too.
    """
    world, own = squad.world, squad.units
    slow = world.army.that(IS_SLOW)
    if slow:
        slow = slow.where(_coming(slow.rows, own.rows))
    eyes = own.that(IS_FLYING_DETECTOR)
    needs_eyes = bool(eyes and world.remembered_enemies.of(*_AMBUSHERS))
    if not (slow or needs_eyes) or (to_go_px := _to_go_px(squad, own)) is None:
        return
    quick = ~own.flying & ~IS_SLOW.take(own.type) & np.isfinite(to_go_px)
    lead = np.where(quick, to_go_px, np.inf).argmin()
    support_px = 0.0
    if slow and (slow_px := _to_go_px(squad, slow)) is not None:
        support_px = slow_px.min() - _SLOW_TRAIL_PX
    if needs_eyes and (eyes_px := _to_go_px(squad, eyes)) is not None:
        # The map is a walker's, and overstates the way of a flyer that is over a cliff.
        by_air_px = to_go_px[lead] + eyes.distances_to(own[lead].at)
        support_px = max(support_px, np.minimum(eyes_px, by_air_px).min())
    if np.isfinite(support_px):
        leads_px = np.where(quick, support_px - to_go_px, 0)
        squad.hold(_waiting(squad, squad.state(_WaitForSupport), leads_px, _SUPPORT_LEAD_PX))


@kernel
def _coming(slow: UnitRecords, ours: UnitRecords) -> Bools:
    """Which slow units are of the squad, or near it and walking towards it."""
    mask = np.zeros(len(slow), np.bool_)
    for j in range(len(slow)):
        unit = slow[j]
        for i in range(len(ours) if unit.transport < 0 else 0):
            apart_px = distance_px(unit, ours[i].x, ours[i].y)
            nearing = unit.vx * (ours[i].x - unit.x) + unit.vy * (ours[i].y - unit.y) > 0
            mask[j] |= unit.id == ours[i].id or (nearing and apart_px < _COMING_PX)
    return mask


def _to_go_px(squad: Squad, group: Units) -> Floats | None:
    """Each unit's way to the goal, if the order allows for waiting."""
    order = squad.order
    if not isinstance(order, AttackArea) or order.hurry:
        return None
    if order.route is None:
        return group.distances_to(order.goal_px)
    return order.route.at_many(group.x, group.y)


def _waiting(squad: Squad, wait: _Wait, leads_px: Floats, limit_px: float) -> Bools:
    """Who waits: from when a lead passes the limit until it is well within it, or long enough."""
    frame, longest_frames = squad.world.frame, squad.settings.wait_frames
    lead_px = max(leads_px.tolist())
    if frame - wait.begun_frame > (1 + _REST_SHARE) * longest_frames and lead_px > limit_px:
        wait.begun_frame = frame
    if frame - wait.begun_frame < longest_frames:
        if lead_px < _CLOSED_UP * limit_px:
            wait.begun_frame = NEVER
        return (leads_px > _CLOSED_UP * limit_px) & ~in_the_way(squad)
    return np.zeros(len(leads_px), np.bool_)
