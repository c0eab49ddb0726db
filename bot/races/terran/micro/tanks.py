"""Siege tanks, and the units that stand by them."""

from dataclasses import dataclass, field

import numpy as np

from bot.bridge.codes import Do
from bot.micro import Squad, When, action
from bot.orders import AttackArea, Drop, Retreat, TakeFormation
from bot.rules import TILE_PX, Tech, UnitOrder, UnitType, units
from bot.runtime.arrays import Bools
from bot.world import Units
from bot.world.query import IS_BYPRODUCT

SIEGE_RANGE_PX = 12 * TILE_PX + 16
"""From centre to centre, against a small unit."""
_DEAD_ZONE_PX = 3 * TILE_PX
_SPLASH_PX = 40
_WARNING_PX = 3 * TILE_PX
"""A unit that is coming walks this far while a tank digs in."""
_QUIET_FRAMES = 72
_LEAPFROG_PX = 20 * TILE_PX
_POST_PX = 5 * TILE_PX
_COVER_PX = 7 * TILE_PX
_STORMING_SCORE = 0.4
_CHANGING = (UnitOrder.SIEGING.value, UnitOrder.UNSIEGING.value)


@dataclass
class _Gunners:
    busy_frame: dict[int, int] = field(default_factory=dict)
    """When each tank last had a reason to stay dug in."""


@action(has=UnitType.SIEGE_TANK)
def siege(squad: Squad) -> None:
    """Dig in as an enemy comes within range, or on reaching a post. Not with an enemy on top."""
    own, order = squad.units, squad.order
    tanks = own.are(UnitType.SIEGE_TANK)
    squad.leave_be(tanks & np.isin(own.order, _CHANGING))
    if not squad.world.researched[Tech.TANK_SIEGE_MODE] or isinstance(order, Drop | Retreat):
        return
    wanted = _at_post(squad) & own.idle
    if marks := _marks(squad):
        soldiers = marks.where(~units.IS_WORKER.take(marks.type))
        coming = soldiers.where((soldiers.speed > 0) & soldiers.visible)
        gap_px = own.distances_to_nearest(soldiers)
        in_reach = own.distances_to_nearest(coming) < SIEGE_RANGE_PX + _WARNING_PX
        in_reach |= gap_px < SIEGE_RANGE_PX
        if not squad.fights and not squad.has(UnitType.SIEGED_TANK):
            in_reach &= gap_px > SIEGE_RANGE_PX - _WARNING_PX  # else it is too late for that
        wanted = (wanted | in_reach) & (own.distances_to_nearest(coming) > 1.5 * _DEAD_ZONE_PX)
    for index, tank in squad.each(tanks & wanted):
        squad.shared_state(_Gunners).busy_frame[tank.id] = squad.world.frame
        squad.claim(index).siege(tank.id)


@action(has=UnitType.SIEGED_TANK)
def unsiege(squad: Squad) -> None:
    """Pack up once there is nothing to shoot. Near the enemy, the rearmost half goes first."""
    own, order, frame = squad.units, squad.order, squad.world.frame
    busy_frame = squad.shared_state(_Gunners).busy_frame
    sieged, marks = own.are(UnitType.SIEGED_TANK), _marks(squad)
    busy = _at_post(squad) | (own.cooldown > 0)
    for index, tank in squad.each(sieged):
        gaps_px = marks.distances_to(tank.at)
        reach_px = SIEGE_RANGE_PX + _WARNING_PX * (marks.speed > 0)
        if busy[index] or ((gaps_px > _DEAD_ZONE_PX) & (gaps_px < reach_px) & marks.visible).any():
            busy_frame[tank.id] = frame
    idle = [
        (i, t) for i, t in squad.each(sieged) if frame > busy_frame.get(t.id, 0) + _QUIET_FRAMES
    ]
    foes = squad.world.enemies.armed.on_ground
    if isinstance(order, AttackArea) and foes.near(squad.center_px, _LEAPFROG_PX):
        moving = np.count_nonzero(own.are(UnitType.SIEGE_TANK))
        allowed = int((moving + np.count_nonzero(sieged) + 1) // 2 - moving)
        overdue = [p for p in idle if frame > busy_frame.get(p[1].id, 0) + 4 * _QUIET_FRAMES]
        idle.sort(key=lambda pair: -foes.distances_to(pair[1].at).min())
        idle = overdue or idle[: max(allowed, 0)]
    for index, tank in idle:
        squad.claim(index).siege(tank.id, on=False)


@action(has=UnitType.SIEGED_TANK)
def shell(squad: Squad) -> None:
    """Fire where the splash does the most harm to them, less what it does to us."""
    own, marks = squad.units, _marks(squad)
    sieged = own.are(UnitType.SIEGED_TANK)
    marks = marks.where(marks.attackable)
    loaded = sieged & (own.cooldown <= 2 * squad.world.game.latency_frames)
    if marks and np.count_nonzero(loaded):
        friends = squad.world.own.on_ground.near_any(marks, _SPLASH_PX)
        gains = _splashed(marks, marks) - _splashed(marks, friends)
        gains *= np.where(marks.ground_dpf > 0, 1, 0.1)
        for index, tank in squad.each(loaded):
            gaps_px = marks.distances_to(tank.at)
            worth = np.where((gaps_px > _DEAD_ZONE_PX) & (gaps_px < SIEGE_RANGE_PX), gains, -np.inf)
            best = int(worth.argmax())
            if worth[best] > 0:
                gains[best] *= 0.7  # so that not all fire at one
                squad.claim(index, marks[best].id).attack(tank.id, marks[best].id)
            elif np.isfinite(worth[best]):
                squad.claim(index).order(Do.STOP, tank.id)
    squad.leave_be(sieged)


@action(has=UnitType.SIEGED_TANK, when=When.ENEMY_NEAR)
def cover_tanks(squad: Squad) -> None:
    """The others neither run from tanks that are dug in, nor run out ahead of their guns.

    They storm a line of the enemy's tanks when that is a clear win, and else keep out of its reach.
    """
    own = squad.units
    tanks = own.of(UnitType.SIEGED_TANK)
    if tanks.value < own.value / 5:
        return
    guards = squad.free & (own.ground_dpf > 0) & ~own.flying
    apart_px = own.distances_to_nearest(tanks)
    if line := squad.enemies.of(UnitType.SIEGED_TANK):
        if squad.fights and squad.memory.verdict.score > _STORMING_SCORE:
            return
        clear_px = own.distances_to_nearest(line) - SIEGE_RANGE_PX
        squad.back_off(guards & (clear_px < TILE_PX))
        squad.attack(guards & squad.in_range)
        squad.hold(guards & (clear_px < _WARNING_PX))
    if not squad.fights:
        near = guards & (apart_px < _COVER_PX)
        squad.attack(near & squad.in_range)
        squad.move(guards & (apart_px > _COVER_PX / 2), tanks.center)
        squad.hold(near)
    elif squad.memory.verdict.score < squad.settings.chase_above:
        ahead = guards & (apart_px > _COVER_PX) & (squad.margin_px < TILE_PX)
        squad.move(ahead & (squad.reloading | ~squad.in_range), tanks.center)


def _marks(squad: Squad) -> Units:
    """What a tank could shoot at."""
    enemies = squad.enemies
    return enemies.where(~(enemies.flying | enemies.hidden | IS_BYPRODUCT.take(enemies.type)))


def _at_post(squad: Squad) -> Bools:
    order, own = squad.order, squad.units
    if not isinstance(order, TakeFormation):
        return np.zeros(len(own), np.bool_)
    return own.distances_to(order.goal_px) < _POST_PX + 6 * len(own)


def _splashed(marks: Units, group: Units) -> np.ndarray:
    """For each mark, the cost of those of a group that a shell on it would hit."""
    apart_px = np.hypot(marks.x[:, None] - group.x, marks.y[:, None] - group.y)
    return (apart_px < _SPLASH_PX) @ np.minimum(units.VALUE.take(group.type), 250.0)
