"""Units that serve the squad rather than fight: they stay with it, and stay alive."""

import math

import numpy as np

from bot.micro.senses import Senses, When
from bot.micro.squad import Squad
from bot.micro.traits import IS_FLYING_DETECTOR, IS_UNARMED, MAKES_AMMO
from bot.micro.triggers import action
from bot.orders import Scout, TakeFormation
from bot.rules import TILE_PX, Point, UnitType, units
from bot.runtime.arrays import BoolGrid, Bools, FloatGrid
from bot.runtime.kernels import kernel
from bot.world.geometry import toward
from bot.world.query import UnitRecords, distance_px

_AHEAD_TILES = 4
_BEHIND_TILES = 2
_THINK_FRAMES, _CALM_THINK_FRAMES = 8, 16
_SHOT_FRAMES = 48
_SCAN_PX = int(units.SIGHT_PX[UnitType.SCANNER_SWEEP]) + TILE_PX
_UNARMED = frozenset(np.flatnonzero(IS_UNARMED).tolist())
_ANGLES = np.arange(12) * math.tau / 12
_RING = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1) * TILE_PX
_LOOKOUTS = np.vstack([[(0, 0)], 4 * _RING, 7.5 * _RING]).astype(np.int32)
"""Offsets from which a flying detector detects a point."""


def is_exposed(squad: Squad) -> Bools:
    """Which units the enemy can see: the uncloaked, and those detected, scanned or being hit."""
    world = squad.world
    sweeps = world.remembered_enemies.of(UnitType.SCANNER_SWEEP)
    return _exposed(squad.units.rows, sweeps.rows, world.threat.detected, world.frame)


@kernel
def _exposed(ours: UnitRecords, sweeps: UnitRecords, detected: BoolGrid, frame: int) -> Bools:
    mask = np.zeros(len(ours), np.bool_)
    for i in range(len(ours)):
        unit = ours[i]
        mask[i] = not (unit.cloaked or unit.burrowed) or unit.hurt_frame > frame - _SHOT_FRAMES
        mask[i] |= detected[unit.x // TILE_PX, unit.y // TILE_PX]
        for j in range(len(sweeps)):
            mask[i] |= sweeps[j].visible and distance_px(unit, sweeps[j].x, sweeps[j].y) < _SCAN_PX
    return mask


@action(has=IS_FLYING_DETECTOR, when=When.PRESSED)
def save_detector(squad: Squad) -> None:
    """A flying detector that the enemy can see backs out of its reach."""
    pressed = squad.of(IS_FLYING_DETECTOR) & (squad.margin_px < 2 * TILE_PX)
    if np.count_nonzero(pressed):
        squad.back_off(pressed & is_exposed(squad), 5 * TILE_PX)


@action(has=IS_FLYING_DETECTOR)
def observe(squad: Squad) -> None:
    """Watch over what is hidden from a safe place, or else fly a little ahead of the squad.

    A detector that is not cloaked stays over the squad instead.
    """
    if isinstance(squad.order, Scout) or squad.types <= _UNARMED:
        return
    detectors = squad.of(IS_FLYING_DETECTOR)
    if not squad.due(_THINK_FRAMES if squad.enemies else _CALM_THINK_FRAMES):
        squad.leave_be(detectors)
        return
    lurking = squad.enemies
    if lurking:
        unseen = lurking.cloaked | lurking.burrowed | lurking.hidden
        lurking = lurking.where(unseen & ~IS_FLYING_DETECTOR.take(lurking.type))
    for rank, (index, detector) in enumerate(squad.each(detectors)):
        if lurking:
            sight_px = lurking[lurking.distances_to_nearest(squad.fighters).argmin()].at
            lurking = lurking.where(lurking.distances_to(sight_px) > 5 * TILE_PX)
            post_px = toward(sight_px, squad.center_px, 3 * TILE_PX)
        else:
            leads = rank == 0 and squad.fights and detector.cloaked
            sight_px = post_px = _ahead_px(squad) if leads else squad.center_px
        threat = squad.world.threat
        goal_px = _lookout(*sight_px, *post_px, threat.air, threat.detected, detector.cloaked)
        squad.claim(index).move(detector.id, goal_px)


def _ahead_px(squad: Squad) -> Point:
    order = squad.order
    if (
        isinstance(order, TakeFormation)
        and math.dist(squad.center_px, order.goal_px) < order.radius_px
    ):
        return toward(order.goal_px, order.facing_px, _AHEAD_TILES * TILE_PX)
    if order.route is None:
        return toward(squad.center_px, order.goal_px, _AHEAD_TILES * TILE_PX)
    fighters = squad.fighters
    lead = fighters[order.route.at_many(fighters.x, fighters.y).argmin()]
    return order.route.waypoint(lead.at, _AHEAD_TILES)


@kernel
def _lookout(
    sight_x: int,
    sight_y: int,
    post_x: int,
    post_y: int,
    threat: FloatGrid,
    detected: BoolGrid,
    cloaked: bool,
) -> tuple[int, int]:
    """Of the places that show a point, the safest, and then the nearest to the post."""
    best_x, best_y, least = post_x, post_y, np.inf
    for k in range(-1, len(_LOOKOUTS)):
        x = post_x if k < 0 else sight_x + _LOOKOUTS[k, 0]
        y = post_y if k < 0 else sight_y + _LOOKOUTS[k, 1]
        x = min(max(x, 0), threat.shape[0] * TILE_PX - 1)
        y = min(max(y, 0), threat.shape[1] * TILE_PX - 1)
        seen = detected[x // TILE_PX, y // TILE_PX] or not cloaked
        cost = 1e4 * threat[x // TILE_PX, y // TILE_PX] * seen + np.hypot(x - post_x, y - post_y)
        if cost < least:
            best_x, best_y, least = x, y, cost
    return best_x, best_y


@action(has=IS_UNARMED | MAKES_AMMO, when=When.ENEMY_NEAR)
def stay_with_squad(squad: Squad) -> None:
    """In a fight, units with nothing to fire keep just behind the fighters."""
    unarmed = _with_nothing_to_fire(squad.units.rows, squad.senses)
    if np.count_nonzero(unarmed):
        squad.back_off(unarmed & (squad.margin_px < TILE_PX))
        behind_px = squad.way_home.waypoint(squad.center_px, _BEHIND_TILES if squad.fights else 6)
        squad.move(unarmed, behind_px)


@kernel
def _with_nothing_to_fire(ours: UnitRecords, senses: Senses) -> Bools:
    """Nobody, if the whole squad is unarmed."""
    mask, escorted = np.zeros(len(ours), np.bool_), False
    for i in range(len(ours)):
        escorted |= ours[i].ground_dpf + ours[i].air_dpf > 0
    for i in range(len(ours) if escorted else 0):
        unit = ours[i]
        empty = MAKES_AMMO[unit.type] and unit.ammo == 0 and unit.cooldown == 0
        mask[i] = senses[i].free and (empty or unit.ground_dpf + unit.air_dpf == 0)
    return mask
