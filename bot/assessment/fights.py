"""Who would take part in a fight, fog allowed for, and how the simulator says it would go."""

import math

import numpy as np

from bot.combat import Gap, Outcome, simulate
from bot.rules import TILE_PX, Point, UnitType, units
from bot.runtime.arrays import Bools
from bot.runtime.kernels import kernel, subroutine
from bot.world.geometry import toward
from bot.world.query import IS_SOLDIER, UnitRecords, Units, distance_px, is_near_any
from bot.world.table import Unit
from bot.world.world import World

NOTICE_PX = 10 * TILE_PX
"""An enemy concerns a squad from this far outside its own range."""
PREDICTED_FRAMES = 264
_FRIENDS_PX = 8 * TILE_PX
_BACKERS_PX = 6 * TILE_PX
_LEVEL_PX = 3 * TILE_PX
_FORGOTTEN_FRAMES = 2400
_TIME_TO_SIEGE_PX = 5 * TILE_PX
_NARROW_PX = 6 * TILE_PX
_HUDDLE = np.array([(x, y) for x in (0, -40, 40, -80, 80) for y in (0, -40, 40, -80, 80)])
_FIGHTS_UNARMED = units.type_mask(UnitType.MEDIC, UnitType.HIGH_TEMPLAR)  # of an enemy
_HELPS_FROM_ITS_PLACE = units.IS_BUILDING & (units.MAX_ENERGY > 0) & ~units.IS_ADDON


def predict(world: World, ours: Units, theirs: Units, from_px: Point | None = None) -> Outcome:
    """How eleven seconds of fighting would go. We come from `from_px`, or from our centre."""
    choke = _choke_between(world, ours, theirs, from_px) if ours and theirs else None
    enemy = world.as_army(theirs, False)
    if np.count_nonzero(tanks := theirs.are(UnitType.SIEGE_TANK)):
        has_time = theirs.distances_to_nearest(ours) > _TIME_TO_SIEGE_PX
        enemy.fighters["type"][tanks & has_time] = UnitType.SIEGED_TANK
    return simulate(world.as_army(ours, True), enemy, PREDICTED_FRAMES, choke)


def enemies_near(world: World, ours: Units) -> Units:
    """The enemies, remembered ones too, that concern some units of ours."""
    enemies = world.enemies
    return enemies.where(_concerning(enemies.rows, ours.rows)) if enemies else enemies


def combatants(group: Units) -> Units:
    """The enemies that count in a fight: no mines, and no workers at their work."""
    return group.where(_combatants(group.rows))


def their_side(world: World, front: Units, from_px: Point | None = None) -> Units:
    """The combatants that we meet, and the soldiers and mines about them.

    If we are advancing from `from_px`, also the soldiers lost from sight that can be there by now.
    """
    theirs = world.enemies.where(_backing(world.enemies.rows, front.rows))
    return theirs + _out_of_sight(world, theirs.center, from_px) if from_px and theirs else theirs


def our_side(world: World, squad: Units, front: Units) -> Units:
    """A squad, and the soldiers, towers and batteries near enough to help it."""
    return world.own.where(_helping(world.own.rows, squad.rows, front.rows))


@subroutine
def is_combatant(enemy: Unit) -> bool:
    if units.IS_WORKER[enemy.type]:
        return enemy.attacking
    armed = enemy.ground_dpf + enemy.air_dpf > 0 and enemy.type != UnitType.SPIDER_MINE.value
    return armed or _FIGHTS_UNARMED[enemy.type]


def _out_of_sight(world: World, front_px: Point, from_px: Point) -> Units:
    """The soldiers that we have lost track of, put behind the enemy."""
    known = world.remembered_enemies
    lost = known.where(_lost(known.rows, world.enemies.rows, *front_px, world.frame))
    if lost:
        behind = np.array(toward(front_px, from_px, -_BACKERS_PX))
        places = behind + _HUDDLE[np.arange(len(lost)) % len(_HUDDLE)]
        lost.rows["x"], lost.rows["y"] = places.clip(0, np.array(world.size_tiles) * TILE_PX - 1).T
    return lost


def _choke_between(world: World, ours: Units, theirs: Units, from_px: Point | None) -> Gap | None:
    if any(np.count_nonzero(side.flying) == len(side) for side in (ours, theirs)):
        return None
    from_px = from_px or ours.center
    chokes = world.terrain.choke_path(from_px, theirs.center)
    narrowest = min(chokes, key=lambda choke: choke.width_px, default=None)
    if narrowest is None or narrowest.width_px > _NARROW_PX:
        return None
    if math.dist(narrowest.center_px, from_px) > 16 * TILE_PX:
        return None
    return Gap(narrowest.center_px, max(narrowest.width_px, 48))


@kernel
def _concerning(theirs: UnitRecords, ours: UnitRecords) -> Bools:
    left = top = np.inf
    right = bottom = -np.inf
    for i in range(len(ours)):
        left, right = min(left, ours[i].x), max(right, ours[i].x)
        top, bottom = min(top, ours[i].y), max(bottom, ours[i].y)
    mask = np.empty(len(theirs), np.bool_)
    for j in range(len(theirs)):
        enemy = theirs[j]
        reach_px = max(enemy.ground_range, 2 * TILE_PX) + NOTICE_PX
        outside_px = max(left - enemy.x, enemy.x - right, top - enemy.y, enemy.y - bottom)
        mask[j] = outside_px < reach_px and is_near_any(enemy, ours, reach_px)
    return mask


@kernel
def _combatants(theirs: UnitRecords) -> Bools:
    mask = np.empty(len(theirs), np.bool_)
    for j in range(len(theirs)):
        mask[j] = is_combatant(theirs[j])
    return mask


@kernel
def _backing(theirs: UnitRecords, front: UnitRecords) -> Bools:
    mask = np.zeros(len(theirs), np.bool_)
    for j in range(len(theirs)):
        enemy = theirs[j]
        if enemy.type == UnitType.SPIDER_MINE.value:
            is_shown = enemy.visible and not enemy.hidden  # and so is shot, dodged or dragged
            mask[j] = not is_shown and is_near_any(enemy, front, _FRIENDS_PX)
        elif is_combatant(enemy):
            mask[j] = is_near_any(enemy, front, _BACKERS_PX * (enemy.speed > 0))
    return mask


@kernel
def _helping(own: UnitRecords, squad: UnitRecords, front: UnitRecords) -> Bools:
    mask, apart_px = np.zeros(len(own), np.bool_), float(NOTICE_PX + _BACKERS_PX)
    for i in range(len(squad)):
        for j in range(len(front)):
            apart_px = min(apart_px, distance_px(squad[i], front[j].x, front[j].y))
    # Squads on two sides of an enemy would each wait for the other to go first.
    joining_px = max(apart_px + _LEVEL_PX, _FRIENDS_PX)
    for i in range(len(own)):
        unit = own[i]
        if not unit.completed or unit.transport >= 0:
            continue
        if IS_SOLDIER[unit.type]:
            mask[i] = is_near_any(unit, squad, _FRIENDS_PX) or is_near_any(unit, front, joining_px)
        elif units.IS_BUILDING[unit.type]:
            armed = unit.ground_dpf + unit.air_dpf > 0 and is_near_any(unit, front, _FRIENDS_PX)
            helps = _HELPS_FROM_ITS_PLACE[unit.type] and is_near_any(unit, squad, _FRIENDS_PX)
            mask[i] = armed or helps
        elif units.IS_WORKER[unit.type] or units.IS_DETECTOR[unit.type]:
            mask[i] = is_near_any(unit, squad, 0)
    return mask


@kernel
def _lost(known: UnitRecords, placed: UnitRecords, x: int, y: int, frame: int) -> Bools:
    """Both tables rise by id, and the second is part of the first."""
    mask, k = np.zeros(len(known), np.bool_), 0
    for j in range(len(known)):
        enemy = known[j]
        if k < len(placed) and placed[k].id == enemy.id:
            k += 1
            continue
        unseen_frames = frame - enemy.last_seen
        can_be_here = distance_px(enemy, x, y) < _FRIENDS_PX + enemy.speed * unseen_frames
        soldier = IS_SOLDIER[enemy.type] and enemy.ground_dpf + enemy.air_dpf > 0
        remembered = unseen_frames < _FORGOTTEN_FRAMES and not enemy.burrowed
        mask[j] = soldier and remembered and can_be_here
    return mask
