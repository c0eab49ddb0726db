"""Answers to the enemy's spells, and to units that we cannot detect."""

import math

import numpy as np

from bot.micro.squad import Squad
from bot.rules import TILE_PX, BulletType, Tech, UnitType, techs, units
from bot.world import Unit

_FOILED_BY_SWARM = (UnitType.DRAGOON, UnitType.SCOUT, UnitType.CARRIER, UnitType.ARBITER)
_SWARM_NEAR_PX = 10 * TILE_PX
_RADIATION_PX = 3 * TILE_PX
_EMP_PX = 64 + 24
_VESSEL_PX = 13 * TILE_PX
_EMP_PRONE = (UnitType.HIGH_TEMPLAR, UnitType.ARCHON, UnitType.ARBITER, UnitType.DARK_ARCHON)
_SPLASHERS = (UnitType.ARCHON, UnitType.REAVER)
_BAITS = (UnitType.ZEALOT, UnitType.PROBE, UnitType.DRAGOON)
_HELP_PX = 20 * TILE_PX
_CREW_PX = 9 * TILE_PX
_BESIDE_PX = {UnitType.ARCHON: 18, UnitType.REAVER: 36}
"""From the bait's centre to the hidden unit's. Burrowed units feel only the innermost splash."""


def leave_swarm(squad: Squad) -> None:
    """Shots cannot hit what is under dark swarm: pick something outside it, or draw back."""
    enemies = squad.enemies
    if not (squad.has(*_FOILED_BY_SWARM) and enemies.under_swarm.any()):
        return
    own = squad.units
    sheltered = enemies.under_swarm & ~enemies.flying & ~units.IS_BUILDING[enemies.type]
    near = own.distances_to_nearest(enemies.where(sheltered)) < _SWARM_NEAR_PX
    foiled = np.where(squad.targets >= 0, sheltered[squad.targets], near)
    foiled &= squad.free & own.are(*_FOILED_BY_SWARM)
    exposed = enemies.where(enemies.attackable & ~sheltered).armed
    for index in (foiled & ~squad.reloading).nonzero()[0].tolist() if exposed else ():
        unit = own[index]
        if other := exposed.near(unit.at, unit.ground_range + TILE_PX).nearest(unit.at):
            squad.claim(index, other.id).attack(unit.id, other.id)
    squad.back_off(foiled & (squad.margin_px < 4 * TILE_PX), 4 * TILE_PX)
    squad.hold(foiled)


def isolate_irradiated(squad: Squad) -> None:
    """An irradiated unit and the flesh around it part company."""
    own = squad.units
    if not own.irradiated.any():
        return
    flesh = units.IS_ORGANIC[own.type] & ~own.irradiated
    for index in own.irradiated.nonzero()[0].tolist():
        at_px = own[index].at
        beside = flesh & (own.distances_to(at_px) < _RADIATION_PX)
        if beside.any():
            away = np.subtract(at_px, own.where(beside).center) + 1
            squad.step(squad.only(index), away, 4 * TILE_PX, urgent=True)
            touching = beside & (own.distances_to(at_px) < _RADIATION_PX - 24)
            squad.step(touching, own.points - at_px, 2 * TILE_PX)


def spread_against_emp(squad: Squad) -> None:
    """Near a science vessel, casters and archons keep a blast apart. All run from its missile."""
    if not squad.faces(UnitType.SCIENCE_VESSEL):
        return
    own, bullets = squad.units, squad.world.bullets
    for missile in bullets[bullets["type"] == BulletType.EMP_MISSILE.value]:
        offsets = own.points - (missile["goal_x"], missile["goal_y"])
        squad.step(np.abs(offsets).max(axis=1) < _EMP_PX, offsets + 1, urgent=True)
    vessels = squad.enemies.of(UnitType.SCIENCE_VESSEL)
    prone = own.are(*_EMP_PRONE) & (own.distances_to_nearest(vessels) < _VESSEL_PX)
    prone &= (own.energy >= 50) | (own.shields >= 150)
    if np.count_nonzero(prone) > 1:
        offsets = own.points[:, None] - own.points[prone][None]
        apart_px = np.abs(offsets).max(axis=2)
        crowding = (apart_px > 0) & (apart_px < _EMP_PX + TILE_PX)
        push = (offsets * (crowding / np.maximum(apart_px, 1) ** 2)[..., None]).sum(axis=1)
        squad.step(prone & crowding.any(axis=1) & (squad.margin_px > TILE_PX), push, 2 * TILE_PX)


def splash_hidden(squad: Squad) -> None:
    """An archon or reaver fires at our cheapest unit, stood beside an enemy that nothing detects.

    Not if the bait costs more than its victims, or if a detector or a storm will do the job.
    """
    if not (squad.has(*_SPLASHERS) and squad.enemies.hidden.any()):
        return
    own, enemies = squad.units, squad.enemies
    planted = enemies.burrowed | (enemies.visible & (enemies.moved_frame < squad.world.frame - 8))
    hidden = enemies.where(enemies.hidden & planted & ~enemies.flying)
    victim = hidden.without(UnitType.SPIDER_MINE).nearest(squad.center_px)
    if victim is None or _help_is_coming(squad, victim):
        return
    distance_px = own.distances_to(victim.at)
    crew = squad.free & (distance_px < _CREW_PX + TILE_PX)
    splashers = crew & own.are(*_SPLASHERS) & (own.are(UnitType.ARCHON) | (own.ammo > 0))
    baits = crew & own.are(*_BAITS)
    if not (splashers.any() and baits.any()):
        return
    bait_index = int(np.where(baits, units.VALUE[own.type] + distance_px / 4, np.inf).argmin())
    bait = own[bait_index]
    if units.VALUE[bait.type] >= hidden.near(victim.at, 1.5 * TILE_PX).value:
        return
    squad.claim(bait_index, victim.id).move(bait.id, victim.at)
    for index in splashers.nonzero()[0].tolist():
        splasher = own[index]
        if math.dist(bait.at, victim.at) <= _BESIDE_PX[UnitType(splasher.type)]:
            squad.claim(index, bait.id).attack(splasher.id, bait.id)
        elif distance_px[index] > splasher.ground_range + TILE_PX:
            squad.claim(index).move(splasher.id, bait.at)
        else:
            squad.hold(squad.only(index))


def _help_is_coming(squad: Squad, victim: Unit) -> bool:
    world = squad.world
    near = world.army.near(victim.at, _HELP_PX)
    energy = near.of(UnitType.HIGH_TEMPLAR).energy
    storms = world.researched[Tech.PSIONIC_STORM] & (energy >= techs.ENERGY[Tech.PSIONIC_STORM])
    return bool(near.that(units.IS_DETECTOR) or storms.any())
