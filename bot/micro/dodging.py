"""Getting out from under what is about to land."""

import numpy as np

from bot.micro.casting import storms_px
from bot.micro.senses import Senses, When
from bot.micro.squad import Squad, unit_vectors
from bot.micro.steering import direction
from bot.micro.triggers import action
from bot.rules import TILE_PX, Point, UnitOrder, UnitType, Weapon, weapons
from bot.runtime.arrays import Bools, FloatGrid
from bot.runtime.kernels import kernel
from bot.world import Unit
from bot.world.query import UnitRecords

_STORM_PX = int(weapons.OUTER_SPLASH_PX[Weapon.PSIONIC_STORM]) + 26
_STORM_EDGE_PX = 24
_NUKE_PX = int(weapons.OUTER_SPLASH_PX[Weapon.NUCLEAR_STRIKE]) + 2 * TILE_PX
_PAINTER_REACH_PX = 3 * TILE_PX
_SCARAB_PX = int(weapons.OUTER_SPLASH_PX[Weapon.SCARAB]) + 28
_SPINES_PX = int(weapons.RANGE_PX[Weapon.SUBTERRANEAN_SPINES]) + 48
_SPINES_WIDE_PX = int(weapons.INNER_SPLASH_PX[Weapon.SUBTERRANEAN_SPINES]) + 24
_SPINES_SOON_FRAMES = 10
_SPINES_FLYING_ABOVE_FRAMES = 29  # of the lurker's cooldown
_QUICK = 3.9  # pixels a frame


@action()
def dodge_storm(squad: Squad) -> None:
    """Leave any storm, ours too, by the shortest way, and do not walk back into it."""
    for at_px in storms_px(squad):
        distance_px = squad.units.distances_to(at_px)
        near = distance_px < _STORM_PX + _STORM_EDGE_PX
        if np.count_nonzero(near):
            _leave(squad, distance_px < _STORM_PX, at_px, 2.5 * TILE_PX)
            squad.hold(near & ~squad.in_range)


@action()
def dodge_nuke(squad: Squad) -> None:
    """Shoot the ghost if it is at hand, and otherwise clear the blast until it has come."""
    for _, at_px in squad.world.nukes:
        own, enemies = squad.units, squad.enemies
        painting = enemies.attackable & (enemies.order == UnitOrder.NUKE_TRACK.value)
        for ghost in painting.nonzero()[0].tolist():
            near = own.distances_to(enemies[ghost].at) < own.ground_range + _PAINTER_REACH_PX
            squad.attack(near & (own.ground_dpf > 0), ghost)
        distance_px = own.distances_to(at_px)
        _leave(squad, distance_px < _NUKE_PX, at_px, 5 * TILE_PX)
        squad.hold(distance_px < _NUKE_PX + 2 * TILE_PX)


@action(faces=UnitType.REAVER)
def dodge_scarab(squad: Squad) -> None:
    """A scarab's victim runs from it and from its friends, and they from the victim."""
    for scarab in squad.world.remembered_enemies.of(UnitType.SCARAB):
        if scarab.visible:
            scatter(squad, scarab, _SCARAB_PX)


def scatter(squad: Squad, chaser: Unit, splash_px: float) -> None:
    """Part the unit that something explosive is chasing from the others."""
    own = squad.units
    chased = own.id == chaser.target
    if not np.count_nonzero(chased):
        return
    at_px = own[chased.argmax()].at
    beside = ~chased & ~own.flying & (own.distances_to(at_px) < splash_px)
    if np.count_nonzero(beside):
        away = unit_vectors(np.subtract(at_px, [own.where(beside).center, chaser.at])).sum(axis=0)
        squad.step(chased, away, urgent=True)
        _leave(squad, beside, at_px, 2 * TILE_PX)


@action(faces=UnitType.LURKER, when=When.PRESSED)
def dodge_spines(squad: Squad) -> None:
    """As a lurker is about to fire, units that have time step sideways off its line."""
    mask, wishes = _in_line(squad.units.rows, squad.enemies.rows, squad.senses)
    squad.step(mask, wishes, 2 * TILE_PX)


@kernel
def _in_line(ours: UnitRecords, theirs: UnitRecords, senses: Senses) -> tuple[Bools, FloatGrid]:
    mask, wishes = np.zeros(len(ours), np.bool_), np.zeros((len(ours), 2), np.float32)
    for j in range(len(theirs)):
        lurker = theirs[j]
        if not (lurker.type == UnitType.LURKER.value and lurker.burrowed and lurker.visible):
            continue
        firing = not _SPINES_SOON_FRAMES <= lurker.cooldown <= _SPINES_FLYING_ABOVE_FRAMES
        along_x = along_y = 0.0
        for i in range(len(ours) if firing else 0):
            if ours[i].id == lurker.target:
                along_x, along_y = direction(ours[i].x - lurker.x, ours[i].y - lurker.y)
        for i in range(len(ours)):
            unit, sense = ours[i], senses[i]
            dx, dy = unit.x - lurker.x, unit.y - lurker.y
            ahead_px, aside_px = dx * along_x + dy * along_y, dy * along_x - dx * along_y
            in_line = 2.5 * TILE_PX < ahead_px < _SPINES_PX and abs(aside_px) < _SPINES_WIDE_PX
            has_time = (sense.reloading or not sense.in_range) and unit.speed >= _QUICK
            if in_line and has_time and not (unit.flying or mask[i]):
                side = -1 if aside_px + 4 * (unit.vy * along_x - unit.vx * along_y) < 0 else 1
                mask[i], wishes[i, 0], wishes[i, 1] = True, -side * along_y, side * along_x
    return mask, wishes


def _leave(squad: Squad, mask: Bools, center_px: Point, step_px: float) -> None:
    """A unit at the very centre leaves backwards."""
    if np.count_nonzero(mask & squad.free):
        squad.step(mask, squad.units.points - center_px + 8 * squad.away, step_px, urgent=True)
