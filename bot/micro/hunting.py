"""Flyers that fire only at the air."""

import numpy as np

from bot.micro.senses import When
from bot.micro.squad import Squad
from bot.micro.traits import IS_AIR_TO_AIR
from bot.micro.triggers import action
from bot.rules import TILE_PX, UnitType
from bot.runtime.arrays import Bools
from bot.runtime.kernels import kernel, subroutine
from bot.world import Unit
from bot.world.query import UnitRecords, distance_px

_SCOURGE_PX = 3 * TILE_PX
_HUNT_PX = 12 * TILE_PX


@action(has=IS_AIR_TO_AIR, when=When.ENEMY_NEAR)
def hunt_flyers(squad: Squad) -> None:
    """Keep clear of what cannot be shot back at, and hunt the flyers that stray from it."""
    own, enemies, hunters = squad.units, squad.enemies, squad.of(IS_AIR_TO_AIR)
    if not np.count_nonzero(hunters):
        return
    squad.back_off(hunters & _under_flak(own.rows, enemies.rows), 5 * TILE_PX)
    squad.attack(hunters, _stray(enemies.rows, *own.where(hunters).center, squad.fights))


@kernel
def _under_flak(ours: UnitRecords, theirs: UnitRecords) -> Bools:
    mask = np.zeros(len(ours), np.bool_)
    for i in range(len(ours)):
        mask[i] = ours[i].flying and _is_covered(ours[i], theirs, 2 * TILE_PX)
    return mask


@kernel
def _stray(theirs: UnitRecords, x: int, y: int, fights: bool) -> int:
    """The flyer to go for from a point, or -1: the dangerous, the near and the weak first."""
    victim, least = -1, np.inf
    for j in range(len(theirs)):
        enemy = theirs[j]
        if not (enemy.flying and enemy.visible) or enemy.hidden or enemy.invincible:
            continue
        if enemy.ground_dpf + enemy.air_dpf > 0 and not fights:
            return -1
        apart_px = distance_px(enemy, x, y)
        cost = apart_px + enemy.hp - _HUNT_PX * (enemy.air_dpf > 0)
        cost -= _SCOURGE_PX * (enemy.type == UnitType.SCOURGE.value)
        if apart_px <= _HUNT_PX and cost < least and not _is_covered(enemy, theirs, -TILE_PX):
            victim, least = j, cost
    return victim


@subroutine
def _is_covered(flyer: Unit, theirs: UnitRecords, margin_px: float) -> bool:
    """Whether it is within range, and a margin, of an enemy that fires from the ground."""
    for j in range(len(theirs)):
        gun = theirs[j]
        is_flak = gun.air_dpf > 0 and not gun.flying
        if is_flak and distance_px(gun, flyer.x, flyer.y) < gun.air_range + margin_px:
            return True
    return False
