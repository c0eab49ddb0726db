"""Units that serve the squad rather than fight: they stay with it, and stay alive."""

import math

import numpy as np

from bot.micro.squad import Squad
from bot.orders import Scout, TakeFormation
from bot.rules import TILE_PX, Point, UnitType, units
from bot.runtime.arrays import Bools
from bot.world.geometry import toward

_AHEAD_TILES = 4
_BEHIND_TILES = 2
_NEED_AMMO = (UnitType.REAVER, UnitType.CARRIER)
_THINK_FRAMES = 6
_SHOT_FRAMES = 48
_SCAN_PX = int(units.SIGHT_PX[UnitType.SCANNER_SWEEP]) + TILE_PX
_ANGLES = np.arange(12) * math.tau / 12
_RING = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1) * TILE_PX
_LOOKOUTS = np.vstack([[(0, 0)], 4 * _RING, 7.5 * _RING]).astype(np.int32)
"""Offsets from which an observer detects a point."""


def is_exposed(squad: Squad) -> Bools:
    """Which units the enemy could see through a cloak: by a detector, a scan, or evidently."""
    world, own = squad.world, squad.units
    sweeps = world.remembered_enemies.of(UnitType.SCANNER_SWEEP)
    scanned = own.distances_to_nearest(sweeps.where(sweeps.visible)) < _SCAN_PX
    detected = world.threat.detected[own.x // TILE_PX, own.y // TILE_PX]
    return detected | scanned | (own.hurt_frame > world.frame - _SHOT_FRAMES)


def save_observer(squad: Squad) -> None:
    """An observer that is detected backs out of the enemy's reach."""
    if squad.has(UnitType.OBSERVER) and squad.enemies:
        pressed = squad.units.are(UnitType.OBSERVER) & (squad.margin_px < 2 * TILE_PX)
        if pressed.any():
            squad.back_off(pressed & is_exposed(squad), 5 * TILE_PX)


def observe(squad: Squad) -> None:
    """Watch over what is hidden from a safe place, or else fly a little ahead of the squad."""
    if not squad.has(UnitType.OBSERVER) or isinstance(squad.order, Scout) or not squad.units.armed:
        return
    if not squad.due(_THINK_FRAMES):
        squad.leave_be(squad.units.are(UnitType.OBSERVER))
        return
    enemies = squad.enemies
    lurking = enemies.where(enemies.cloaked | enemies.burrowed | enemies.hidden)
    lurking = lurking.without(UnitType.OBSERVER)
    for rank, (index, observer) in enumerate(squad.each_free(UnitType.OBSERVER)):
        if lurking:
            sight_px = lurking[lurking.distances_to_nearest(squad.fighters).argmin()].at
            lurking = lurking.where(lurking.distances_to(sight_px) > 5 * TILE_PX)
            goal_px = _lookout(squad, sight_px, toward(sight_px, squad.center_px, 3 * TILE_PX))
        else:
            post_px = _ahead_px(squad) if rank == 0 and squad.fights else squad.center_px
            goal_px = _lookout(squad, post_px, post_px)
        squad.claim(index).move(observer.id, goal_px)


def _ahead_px(squad: Squad) -> Point:
    order, fighters = squad.order, squad.fighters
    if (
        isinstance(order, TakeFormation)
        and math.dist(squad.center_px, order.goal_px) < order.radius_px
    ):
        return toward(order.goal_px, order.facing_px, _AHEAD_TILES * TILE_PX)
    if order.route is None:
        return toward(squad.center_px, order.goal_px, _AHEAD_TILES * TILE_PX)
    lead = fighters[order.route.at_many(fighters.x, fighters.y).argmin()]
    return order.route.waypoint(lead.at, _AHEAD_TILES)


def _lookout(squad: Squad, sight_px: Point, wanted_px: Point) -> Point:
    """Of the places that show `sight_px`, the safest, and then the nearest to `wanted_px`."""
    threat, limit = squad.world.threat, np.array(squad.world.size_tiles) * TILE_PX - 1
    places = np.vstack([wanted_px, _LOOKOUTS + sight_px]).clip(0, limit)
    tiles = places[:, 0] // TILE_PX, places[:, 1] // TILE_PX
    danger = threat.air[tiles] * threat.detected[tiles]
    x, y = places[(danger * 1e4 + np.hypot(*(places - wanted_px).T)).argmin()].tolist()
    return x, y


def stay_with_squad(squad: Squad) -> None:
    """In a fight, units with nothing to fire keep just behind the fighters."""
    if not squad.enemies:
        return
    own = squad.units
    unarmed = squad.free & (
        (own.ground_dpf + own.air_dpf == 0)
        | (own.are(*_NEED_AMMO) & (own.ammo == 0) & (own.cooldown == 0))
    )
    if not unarmed.any() or not own.armed:
        return
    squad.back_off(unarmed & (squad.margin_px < TILE_PX))
    behind = squad.way_home.waypoint(squad.center_px, _BEHIND_TILES if squad.fights else 6)
    squad.move(unarmed, np.tile(np.array(behind, np.int32), (len(own), 1)))
