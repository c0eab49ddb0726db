"""Mutalisks and scourge."""

import math

import numpy as np

from bot.micro import Squad, When, action
from bot.rules import TILE_PX, UnitType, units

_MUTALISK = UnitType.MUTALISK
_STACK_PX = 3 * TILE_PX
_HURT = 0.35
_RAM_DAMAGE = 110
_RAM_PX = 12 * TILE_PX
_NOT_WORTH_RAMMING = (UnitType.OVERLORD, UnitType.INTERCEPTOR, UnitType.SCOURGE)


@action(has=_MUTALISK, when=When.PRESSED)
def rest_the_hurt(squad: Squad) -> None:
    """A badly hurt mutalisk keeps out of reach while fresher ones fight. It heals by itself."""
    own = squad.units
    flock = own.are(_MUTALISK)
    hurt = flock & (own.health < _HURT)
    if 2 * np.count_nonzero(hurt) < np.count_nonzero(flock):
        squad.back_off(hurt & (squad.margin_px < 2 * TILE_PX), 5 * TILE_PX)


@action(has=_MUTALISK, when=When.FIGHTING | When.ENEMY_ARMED | When.UNENGAGED)
def stack(squad: Squad) -> None:
    """Before going in, gather on one spot, so that all fire at once."""
    own = squad.units
    mask = squad.free & own.are(_MUTALISK)
    flock = own.where(mask)
    if len(flock) > 2 and np.median(flock.distances_to(flock.center)) > _STACK_PX:
        squad.move(mask & (squad.margin_px > 0), flock.center)


@action(has=_MUTALISK, when=When.FIGHTING | When.BETWEEN_SHOTS | When.PRESSED)
def hit_and_run(squad: Squad) -> None:
    """Between shots, fly out of the range of whatever is slower."""
    own = squad.units
    slower = squad.their_threats.speed < own.speed - 1
    is_close = squad.memory.verdict.score < squad.settings.chase_above
    exposed = own.are(_MUTALISK) & squad.reloading & (squad.margin_px < TILE_PX)
    squad.back_off(exposed & slower & (own.cooldown > 14) & is_close, 4 * TILE_PX)


@action(has=UnitType.SCOURGE, when=When.ENEMY_IN_SIGHT)
def ram(squad: Squad) -> None:
    """Send as many scourge at each flyer as it takes, the costliest first, and keep the rest."""
    own, enemies = squad.units, squad.enemies
    is_prey = enemies.flying & enemies.attackable & ~units.IS_BUILDING.take(enemies.type)
    prey = np.flatnonzero(is_prey & ~enemies.are(*_NOT_WORTH_RAMMING)).tolist()
    for target in sorted(prey, key=lambda j: -units.VALUE[enemies[j].type]):
        flyer = enemies[target]
        needed = math.ceil((flyer.hp + flyer.shields) / (_RAM_DAMAGE - units.ARMOR[flyer.type]))
        way_px = np.where(
            squad.free & own.are(UnitType.SCOURGE), own.distances_to(flyer.at), np.inf
        )
        for index in way_px.argsort(kind="stable")[:needed].tolist():
            if way_px[index] < _RAM_PX:
                squad.attack(squad.only(index), target)
    spare = squad.free & own.are(UnitType.SCOURGE)
    squad.back_off(spare & (squad.margin_px < 3 * TILE_PX), 5 * TILE_PX)
    squad.move(spare, squad.center_px)
