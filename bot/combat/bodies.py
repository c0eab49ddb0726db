"""Turns armies into bodies: templates with upgrades, state and crews."""

from typing import cast

import numpy as np

from bot.combat.fighters import Army, Fighter, Fighters
from bot.combat.templates import (
    BODY,
    IS_ABSENT,
    IS_CARRIER,
    IS_REAVER,
    STORM_ENERGY,
    TEMPLATES,
    Bodies,
    Body,
    Gun,
)
from bot.rules import UnitType, Upgrade, formulas, units, upgrades, weapons
from bot.runtime.arrays import Ints
from bot.runtime.kernels import kernel, subroutine

BUNKER_RANGE_PX = 64
BUNKER_MARINES = 4
CARRIER_INTERCEPTORS = 8
LAUNCH_FRAMES = 8  # between one interceptor and the next
UNBURROW_FRAMES = 12
SWARM_PX = 96  # how far a unit walks before it has left its dark swarm

_CREW_SIZE = IS_CARRIER * CARRIER_INTERCEPTORS
_CREW_SIZE[UnitType.BUNKER] = BUNKER_MARINES


def make_bodies(ours: Army, theirs: Army) -> tuple[Bodies, int]:
    """Both armies' bodies, and the index at which theirs begin.

    Each side has its fighters in order, and then the crews of its carriers and bunkers.
    """
    split, rest = _headcount(ours.fighters), _headcount(theirs.fighters)
    if min(split, rest) < 0 or min(len(ours.levels), len(theirs.levels)) < upgrades.COUNT:
        raise ValueError("an army has an unknown unit type, or too few upgrade levels")
    bodies = cast(Bodies, np.empty(split + rest, BODY))
    _add_army(ours.fighters, ours.levels, 0, TEMPLATES, bodies, 0)
    _add_army(theirs.fighters, theirs.levels, 1, TEMPLATES, bodies, split)
    return bodies, split


@kernel
def _headcount(fighters: Fighters) -> int:
    count = len(fighters)
    for fighter in fighters:
        if not 0 <= fighter.type < units.COUNT:
            return -1
        count += max(0, min(fighter.ammo, _CREW_SIZE[fighter.type]))
    return count


@kernel
def _add_army(
    fighters: Fighters, levels: Ints, side: int, templates: Bodies, bodies: Bodies, first: int
) -> None:
    end = first + len(fighters)
    for row in range(len(fighters)):
        fighter = fighters[row]
        bodies[first + row] = templates[fighter.type]
        host = bodies[first + row]
        _upgrade(host, levels, side)
        _take_state(host, fighter)
        for seat in range(min(fighter.ammo, _CREW_SIZE[fighter.type])):
            kind = UnitType.MARINE.value if host.building else UnitType.INTERCEPTOR.value
            bodies[end] = templates[kind]
            crew = bodies[end]
            _upgrade(crew, levels, side)
            crew.hp, crew.shields = crew.max_hp, crew.max_shields
            crew.alive, crew.active = host.alive, host.active
            crew.look_frame = (seat + 3) * LAUNCH_FRAMES * crew.flyer
            _board(crew, host, first + row)
            end += 1
    for row in range(len(fighters)):
        rider = fighters[row]
        for other in range(len(fighters) if rider.inside else 0):
            bunker = fighters[other]
            if bunker.type == UnitType.BUNKER and bunker.x == rider.x and bunker.y == rider.y:
                _board(bodies[first + row], bodies[first + other], first + other)
                break


@subroutine
def _upgrade(body: Body, levels: Ints, side: int) -> None:
    body.side = side
    body.armor = formulas.armor(body.kind, levels)
    body.shield_armor = levels[Upgrade.PROTOSS_PLASMA_SHIELDS.value]
    body.speed = 0.0 if body.building else formulas.speed(body.kind, levels)
    for gun in (body.ground, body.air):
        if gun.hits:
            _upgrade_gun(gun, levels)
            body.seek_px = max(body.seek_px, gun.range_px)


@subroutine
def _upgrade_gun(gun: Gun, levels: Ints) -> None:
    weapon = gun.weapon
    gun.damage = formulas.weapon_damage(weapon, levels)
    gun.range_px += formulas.range_px(weapon, levels) - weapons.RANGE_PX[weapon]
    gun.cooldown_frames += formulas.cooldown_frames(weapon, levels)
    gun.cooldown_frames -= weapons.COOLDOWN_FRAMES[weapon]


@subroutine
def _take_state(body: Body, fighter: Fighter) -> None:
    kind = body.kind
    body.x = fighter.x - units.LEFT_PX[kind] + body.half_width
    body.y = fighter.y - units.UP_PX[kind] + body.half_height
    body.height = fighter.height // 2  # odd heights mark doodads
    body.energy, body.ready_frame = fighter.energy, fighter.cooldown
    body.swarm_left_px = SWARM_PX * (fighter.under_swarm and not (body.flyer or body.building))
    body.hidden = body.cloaked = fighter.hidden
    # An interceptor with a row of its own is also in its carrier's count.
    body.alive = fighter.hp > 0 and not IS_ABSENT[kind] and kind != UnitType.INTERCEPTOR
    body.hp, body.shields = fighter.hp, fighter.shields
    body.active = body.alive and not (fighter.disabled or fighter.stunned)
    body.sheltered = IS_ABSENT[kind] or (fighter.disabled and not body.building)
    body.heals = kind == UnitType.MEDIC or fighter.repairing
    body.solid = body.alive and not (body.flyer or fighter.burrowed)
    if fighter.burrowed:
        body.burrowed = kind == UnitType.LURKER or kind == UnitType.SPIDER_MINE
        if not body.burrowed and body.active:  # it has to come up to fight
            body.hidden = body.cloaked = False
            body.ready_frame = body.still_frame = UNBURROW_FRAMES
    if fighter.stimmed:
        body.speed *= 1.5
        body.ground.cooldown_frames = body.air.cooldown_frames = body.ground.cooldown_frames // 2
    if IS_REAVER[kind] or IS_CARRIER[kind]:
        body.ammo = fighter.ammo
    elif kind == UnitType.HIGH_TEMPLAR:
        body.ammo = fighter.energy // STORM_ENERGY
    if body.ammo <= 0 or not body.active:
        body.shoots_ground = body.shoots_air = False


@subroutine
def _board(crew: Body, host: Body, host_index: int) -> None:
    crew.host, crew.sheltered, crew.solid = host_index, True, False
    crew.x, crew.y, crew.height = host.x, host.y, host.height
    if host.building:
        crew.ground.range_px += BUNKER_RANGE_PX
        crew.air.range_px += BUNKER_RANGE_PX
        crew.seek_px += BUNKER_RANGE_PX
        host.priority = 1
