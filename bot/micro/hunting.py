"""Flyers that fire only at the air."""

import numpy as np

from bot.micro.senses import When
from bot.micro.squad import Squad
from bot.micro.steering import direction
from bot.micro.traits import IS_AIR_TO_AIR
from bot.micro.triggers import action
from bot.rules import TILE_PX, UnitType, units
from bot.rules.formulas import edge_distance_px
from bot.runtime.arrays import Bools
from bot.runtime.kernels import kernel, subroutine
from bot.world import Unit
from bot.world.query import UnitRecords, distance_px

_SCOURGE_PX = 3 * TILE_PX
_HUNT_PX = 12 * TILE_PX
_BERTH_PX = 4
_REACTION_FRAMES = 12


@action(has=IS_AIR_TO_AIR, when=When.ENEMY_NEAR)
def hunt_flyers(squad: Squad) -> None:
    """Keep clear of what cannot be shot back at, and hunt the flyers that stray from it."""
    own, enemies, hunters = squad.units, squad.enemies, squad.of(IS_AIR_TO_AIR)
    if not np.count_nonzero(hunters):
        return
    squad.back_off(hunters & _under_flak(own.rows, enemies.rows), 5 * TILE_PX)
    squad.attack(hunters, _stray(own.where(hunters).rows, enemies.rows, squad.fights))


@kernel
def _under_flak(ours: UnitRecords, theirs: UnitRecords) -> Bools:
    mask = np.zeros(len(ours), np.bool_)
    for i in range(len(ours)):
        mask[i] = ours[i].flying and _is_covered(ours[i], ours[i].x, ours[i].y, theirs)
    return mask


@kernel
def _stray(hunters: UnitRecords, theirs: UnitRecords, fights: bool) -> int:
    """The flyer to go for, or -1: the dangerous, the near and the weak first.

    It must be possible to shoot it from outside the range of what covers it.
    """
    victim, least, hunter, x, y = -1, np.inf, hunters[0], 0.0, 0.0
    for i in range(len(hunters)):
        x, y = x + hunters[i].x / len(hunters), y + hunters[i].y / len(hunters)
    for j in range(len(theirs)):
        enemy = theirs[j]
        if not (enemy.flying and enemy.visible) or enemy.hidden or enemy.invincible:
            continue
        if enemy.ground_dpf + enemy.air_dpf > 0 and not fights:
            return -1
        apart_px = distance_px(enemy, x, y)
        cost = apart_px + enemy.hp - _HUNT_PX * (enemy.air_dpf > 0)
        cost -= _SCOURGE_PX * (enemy.type == UnitType.SCOURGE.value)
        reach_px = hunter.air_range + (units.WIDTH_PX[hunter.type] + units.WIDTH_PX[enemy.type]) / 2
        dx, dy = direction(x - enemy.x, y - enemy.y)
        fire_x, fire_y = int(enemy.x + dx * reach_px), int(enemy.y + dy * reach_px)
        is_exposed = not _is_covered(hunter, fire_x, fire_y, theirs)
        if apart_px <= _HUNT_PX and cost < least and is_exposed:
            victim, least = j, cost
    return victim


@subroutine
def _is_covered(flyer: Unit, x: int, y: int, theirs: UnitRecords) -> bool:
    """Whether at this point it would be in reach of what fires from the ground, or soon will."""
    for j in range(len(theirs)):
        gun = theirs[j]
        reach_px = gun.air_range + _BERTH_PX + gun.moving * gun.speed * _REACTION_FRAMES
        is_flak = gun.air_dpf > 0 and not gun.flying
        if is_flak and edge_distance_px(flyer.type, x, y, gun.type, gun.x, gun.y) < reach_px:
            return True
    return False
