"""Answers to the enemy's spells."""

import numpy as np

from bot.micro.senses import When
from bot.micro.squad import Squad
from bot.micro.traits import FEARS_EMP, IS_FOILED_BY_SWARM
from bot.micro.triggers import action
from bot.rules import TILE_PX, BulletType, UnitType, units

_SWARM_NEAR_PX = 10 * TILE_PX
_RADIATION_PX = 3 * TILE_PX
_EMP_PX = 64 + 24
_VESSEL_PX = 13 * TILE_PX


@action(has=IS_FOILED_BY_SWARM, when=When.ENEMY_UNDER_SWARM)
def leave_swarm(squad: Squad) -> None:
    """Shots cannot hit what is under dark swarm: pick something outside it, or draw back."""
    own, enemies = squad.units, squad.enemies
    sheltered = enemies.under_swarm & ~enemies.flying & ~units.IS_BUILDING[enemies.type]
    near = own.distances_to_nearest(enemies.where(sheltered)) < _SWARM_NEAR_PX
    foiled = np.where(squad.targets >= 0, sheltered[squad.targets], near)
    foiled &= squad.of(IS_FOILED_BY_SWARM)
    exposed = enemies.where(enemies.attackable & ~sheltered).armed
    for index, unit in squad.each(foiled & ~squad.reloading) if exposed else ():
        if other := exposed.near(unit.at, unit.ground_range + TILE_PX).nearest(unit.at):
            squad.claim(index, other.id).attack(unit.id, other.id)
    squad.back_off(foiled & (squad.margin_px < 4 * TILE_PX), 4 * TILE_PX)
    squad.hold(foiled)


@action(when=When.IRRADIATED)
def isolate_irradiated(squad: Squad) -> None:
    """An irradiated unit and the flesh around it part company."""
    own = squad.units
    flesh = units.IS_ORGANIC[own.type] & ~own.irradiated
    for index in own.irradiated.nonzero()[0].tolist():
        at_px = own[index].at
        beside = flesh & (own.distances_to(at_px) < _RADIATION_PX)
        if beside.any():
            away = np.subtract(at_px, own.where(beside).center) + 1
            squad.step(squad.only(index), away, 4 * TILE_PX, urgent=True)
            touching = beside & (own.distances_to(at_px) < _RADIATION_PX - 24)
            squad.step(touching, own.points - at_px, 2 * TILE_PX)


@action(faces=UnitType.SCIENCE_VESSEL)
def spread_against_emp(squad: Squad) -> None:
    """Near a science vessel, casters and the well shielded keep apart. All run from its missile."""
    own, bullets = squad.units, squad.world.bullets
    for shot in (bullets["type"] == BulletType.EMP_MISSILE.value).nonzero()[0].tolist():
        offsets = own.points - (bullets["goal_x"][shot], bullets["goal_y"][shot])
        squad.step(np.abs(offsets).max(axis=1) < _EMP_PX, offsets + 1, urgent=True)
    prone = FEARS_EMP.take(own.type)
    if np.count_nonzero(prone) < 2:
        return
    prone &= own.distances_to_nearest(squad.enemies.of(UnitType.SCIENCE_VESSEL)) < _VESSEL_PX
    prone &= (own.energy >= 50) | (own.shields >= 150)
    if np.count_nonzero(prone) > 1:
        offsets = own.points[:, None] - own.points[prone][None]
        apart_px = np.abs(offsets).max(axis=2)
        crowding = (apart_px > 0) & (apart_px < _EMP_PX + TILE_PX)
        push = (offsets * (crowding / np.maximum(apart_px, 1) ** 2)[..., None]).sum(axis=1)
        squad.step(prone & crowding.any(axis=1) & (squad.margin_px > TILE_PX), push, 2 * TILE_PX)
