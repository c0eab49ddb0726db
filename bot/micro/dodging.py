"""Getting out from under what is about to land."""

import numpy as np

from bot.micro.casting import casts_px, storms_px
from bot.micro.squad import Squad, unit_vectors
from bot.rules import TILE_PX, Point, Tech, UnitOrder, UnitType, Weapon, units, weapons
from bot.runtime.arrays import Bools
from bot.world import Unit

_STORM_PX = int(weapons.OUTER_SPLASH_PX[Weapon.PSIONIC_STORM]) + 26
_STORM_EDGE_PX = 24
_NUKE_PX = int(weapons.OUTER_SPLASH_PX[Weapon.NUCLEAR_STRIKE]) + 2 * TILE_PX
_PAINTER_REACH_PX = 3 * TILE_PX
_SCARAB_PX = int(weapons.OUTER_SPLASH_PX[Weapon.SCARAB]) + 28
_SPINES_PX = int(weapons.RANGE_PX[Weapon.SUBTERRANEAN_SPINES]) + 48
_SPINES_WIDE_PX = int(weapons.INNER_SPLASH_PX[Weapon.SUBTERRANEAN_SPINES]) + 24
_SPINES_SOON_FRAMES = 10
_SPINES_FLYING_ABOVE_FRAMES = 29  # of the lurker's cooldown


def dodge_storm(squad: Squad) -> None:
    """Leave any storm, ours too, by the shortest way, and do not walk back into it."""
    world = squad.world
    for at_px in storms_px(world) + casts_px(squad, Tech.PSIONIC_STORM):
        distance_px = squad.units.distances_to(at_px)
        if distance_px.min() < _STORM_PX + _STORM_EDGE_PX:
            _leave(squad, distance_px < _STORM_PX, at_px, 2.5 * TILE_PX)
            squad.hold((distance_px < _STORM_PX + _STORM_EDGE_PX) & ~squad.in_range)


def dodge_nuke(squad: Squad) -> None:
    """Shoot the ghost if it is at hand, and otherwise clear the blast until it has come."""
    for _, at_px in squad.world.nukes:
        own, enemies = squad.units, squad.enemies
        painting = enemies.attackable & (enemies.order == UnitOrder.NUKE_TRACK.value)
        for ghost in enemies.where(painting):
            near = own.distances_to(ghost.at) < own.ground_range + _PAINTER_REACH_PX
            for index in (squad.free & near & (own.ground_dpf > 0)).nonzero()[0].tolist():
                squad.claim(index, ghost.id).attack(own[index].id, ghost.id)
        distance_px = own.distances_to(at_px)
        _leave(squad, distance_px < _NUKE_PX, at_px, 5 * TILE_PX)
        squad.hold(distance_px < _NUKE_PX + 2 * TILE_PX)


def dodge_scarab(squad: Squad) -> None:
    """A scarab's victim runs from it and from its friends, and they from the victim."""
    if squad.faces(UnitType.REAVER):
        scarabs = squad.world.remembered_enemies.of(UnitType.SCARAB)
        for scarab in scarabs.where(scarabs.visible):
            scatter(squad, scarab, _SCARAB_PX)


def scatter(squad: Squad, chaser: Unit, splash_px: float) -> None:
    """Part the unit that something explosive is chasing from the others."""
    own = squad.units
    chased = own.id == chaser.target
    if not chased.any():
        return
    at_px = own[chased.argmax()].at
    beside = ~chased & ~own.flying & (own.distances_to(at_px) < splash_px)
    if beside.any():
        away = unit_vectors(np.subtract(at_px, [own.where(beside).center, chaser.at])).sum(axis=0)
        squad.step(chased, away, urgent=True)
        _leave(squad, beside, at_px, 2 * TILE_PX)


def dodge_spines(squad: Squad) -> None:
    """As a lurker is about to fire, units that have time step sideways off its line."""
    if not squad.faces(UnitType.LURKER):
        return
    own, lurkers = squad.units, squad.enemies.of(UnitType.LURKER)
    soon = lurkers.cooldown < _SPINES_SOON_FRAMES
    firing = lurkers.burrowed & (soon | (lurkers.cooldown > _SPINES_FLYING_ABOVE_FRAMES))
    idle = squad.reloading | ~squad.in_range
    nimble = squad.free & idle & ~own.flying & (own.speed >= units.SPEED[UnitType.ZEALOT])
    for lurker in lurkers.where(firing & lurkers.visible):
        victim = squad.world.unit(lurker.target)
        if victim is None:
            continue
        along = unit_vectors(np.subtract([victim.at], lurker.at))[0]
        across, offsets = np.array([-along[1], along[0]]), own.points - lurker.at
        ahead_px, aside_px = offsets @ along, offsets @ across
        in_line = (ahead_px > 2.5 * TILE_PX) & (ahead_px < _SPINES_PX)
        in_line &= np.abs(aside_px) < _SPINES_WIDE_PX
        drift = aside_px + 4 * (own.vx * across[0] + own.vy * across[1])
        squad.step(nimble & in_line, np.outer(np.where(drift < 0, -1, 1), across), 2 * TILE_PX)


def _leave(squad: Squad, mask: Bools, center_px: Point, step_px: float) -> None:
    """A unit at the very centre leaves backwards."""
    if (mask & squad.free).any():
        squad.step(mask, squad.units.points - center_px + 8 * squad.away, step_px, urgent=True)
