"""Choosing targets, shooting and taking damage. Shots land at once."""

import math

import numpy as np

from bot.arena.state import (
    NOBODY,
    Bodies,
    Body,
    Facts,
    FactsArray,
    approach,
    can_move,
    flies,
    gap_px,
    is_active,
    order_mask,
    rest,
    roll,
)
from bot.rules import TILE_PX, Explosion, UnitOrder, UnitType, Upgrade, Weapon, units, weapons
from bot.rules.formulas import armor, cooldown_frames, edge_distance_px, hit, range_px
from bot.rules.formulas import weapon_damage as damage_of
from bot.runtime.kernels import kernel, subroutine

STORM_PULSE_FRAMES = 8
SHOOTING_FRAMES = 5

# By [type, whether the target flies]. Scarabs, interceptors and a bunker's guns are not units
# here, but weapons of what holds them, one for each of its `ammo`.
WEAPON = np.stack([units.GROUND_WEAPON, units.AIR_WEAPON], axis=1).astype(np.int64)
WEAPON[UnitType.REAVER, 0] = Weapon.SCARAB
WEAPON[UnitType.CARRIER] = Weapon.PULSE_CANNON
WEAPON[UnitType.BUNKER] = Weapon.GAUSS_RIFLE
IS_ARMED = (WEAPON != Weapon.NONE).any(axis=1)
_HITS = np.maximum(np.stack([units.GROUND_HITS, units.AIR_HITS], axis=1), weapons.FACTOR[WEAPON])
_EXPLODES = units.type_mask(UnitType.SCOURGE, UnitType.SPIDER_MINE, UnitType.INFESTED_TERRAN)
_TRIPS_MINES = ~(units.IS_FLYER | units.IS_BUILDING | units.IS_WORKER)
_TRIPS_MINES[[UnitType.VULTURE, UnitType.ARCHON, UnitType.DARK_ARCHON, UnitType.SPIDER_MINE]] = (
    False
)
_MINE_SEEK_PX = 96
_LAUNCHES = units.type_mask(UnitType.REAVER, UnitType.CARRIER)
_LAUNCH_PX, _SCARAB_FRAMES, _INTERCEPTOR_FRAMES = 256, 60, 37
_UPHILL_MISSES = 120  # of 256
_CHOOSES = order_mask(UnitOrder.PLAYER_GUARD, UnitOrder.ATTACK_MOVE, UnitOrder.HOLD_POSITION)
_CHOOSE_FRAMES = 8
_SEEK_PX = 160


@kernel
def fight(all_facts: FactsArray, bodies: Bodies) -> None:
    facts = all_facts[0]
    for index in range(facts.count):
        unit = bodies[facts.live[index]]
        if unit.stormed == STORM_PULSE_FRAMES:
            _wound(
                facts,
                unit,
                Weapon.PSIONIC_STORM.value,
                weapons.DAMAGE[Weapon.PSIONIC_STORM.value] * 1.0,
            )
        if not (IS_ARMED[unit.kind] and is_active(unit) and unit.powered):
            unit.foe = -1
        elif unit.kind == UnitType.SPIDER_MINE:
            unit.foe = _prey(facts, bodies, unit)
            unit.burrowed = unit.foe < 0 and unit.pause == 0
        elif unit.burrowed == (unit.kind == UnitType.LURKER):
            unit.foe = _foe(facts, bodies, unit)
        else:
            unit.foe = -1
        if unit.foe >= 0:
            _engage(facts, bodies, unit, bodies[unit.foe])


@subroutine
def _prey(facts: Facts, bodies: Bodies, mine: Body) -> int:
    """A mine needs no detection. Its `pause` is the time that it takes to dig in."""
    if mine.foe >= 0 and _is_exposed(bodies[mine.foe]):
        return mine.foe
    if mine.pause == 0 and (facts.frame + mine.id) % _CHOOSE_FRAMES == 0:
        for index in range(facts.count):
            foe = bodies[facts.live[index]]
            trips = foe.owner == 1 - mine.owner and _TRIPS_MINES[foe.kind] and _is_exposed(foe)
            if trips and gap_px(mine, foe) <= _MINE_SEEK_PX:
                return foe.id
    return -1


@subroutine
def _is_exposed(unit: Body) -> bool:
    hidden = unit.inside >= 0 or unit.lifetime > 0 or unit.task.order == UnitOrder.HARVEST_GAS
    return unit.hp > 0 and not (hidden or unit.stasis or units.IS_INVINCIBLE[unit.kind])


@subroutine
def _weapon(unit: Body, foe: Body) -> int:
    return WEAPON[unit.kind, int(flies(foe))]


@subroutine
def _can_hit(unit: Body, foe: Body) -> bool:
    known = (foe.seen_by & foe.detected_by) >> unit.owner & 1
    return known == 1 and _is_exposed(foe) and _weapon(unit, foe) != Weapon.NONE


@subroutine
def _range_px(facts: Facts, unit: Body, foe: Body) -> int:
    return (
        _LAUNCH_PX
        if _LAUNCHES[unit.kind]
        else range_px(_weapon(unit, foe), facts.levels[unit.owner])
    )


@subroutine
def _stands(unit: Body) -> bool:
    return unit.task.order == UnitOrder.HOLD_POSITION or not can_move(unit)


@subroutine
def _foe(facts: Facts, bodies: Bodies, unit: Body) -> int:
    task = unit.task
    if task.order == UnitOrder.ATTACK_UNIT:
        if not _can_hit(unit, bodies[task.target]):
            rest(unit)
        return task.target
    if not _CHOOSES[task.order] or (
        units.IS_WORKER[unit.kind] and task.order != UnitOrder.ATTACK_MOVE
    ):
        return -1
    best, best_px = unit.foe, math.inf
    if best >= 0 and not _can_hit(unit, bodies[best]):
        best = -1
    elif (facts.frame + unit.id) % _CHOOSE_FRAMES:
        return best
    if _stands(unit) or unit.stalled:
        best = -1
    for index in range(facts.count):
        foe = bodies[facts.live[index]]
        if foe.owner != 1 - unit.owner or not _can_hit(unit, foe):
            continue
        gap, reach = gap_px(unit, foe), _range_px(facts, unit, foe)
        seek = reach if _stands(unit) else max(reach + TILE_PX, _SEEK_PX)
        if weapons.MIN_RANGE_PX[_weapon(unit, foe)] <= gap <= seek:
            gap = 0.0 if foe.id == unit.foe and gap <= reach else gap + 1
            gap += 0 if IS_ARMED[foe.kind] else 1000
            if gap < best_px:
                best, best_px = foe.id, gap
    return best


@subroutine
def _engage(facts: Facts, bodies: Bodies, unit: Body, foe: Body) -> None:
    weapon, gap, levels = _weapon(unit, foe), gap_px(unit, foe), facts.levels[unit.owner]
    if gap > _range_px(facts, unit, foe):
        if not _stands(unit):
            approach(unit, foe)
        return
    is_empty = (_LAUNCHES[unit.kind] or unit.kind == UnitType.BUNKER) and unit.ammo == 0
    if unit.cooldown or is_empty or gap < weapons.MIN_RANGE_PX[weapon]:
        return
    hits = int(_HITS[unit.kind, int(flies(foe))])
    unit.cooldown = cooldown_frames(weapon, levels) // (2 if unit.stim else 1) + roll(facts, 4) - 1
    if unit.kind == UnitType.REAVER:
        unit.cooldown, unit.ammo = _SCARAB_FRAMES, unit.ammo - 1
    elif unit.kind == UnitType.CARRIER:
        unit.cooldown, hits = _INTERCEPTOR_FRAMES, unit.ammo
    elif unit.kind == UnitType.BUNKER:
        hits = unit.ammo
    unit.angle = math.atan2(foe.y - unit.y, foe.x - unit.x) % math.tau
    unit.shooting, unit.exposed = SHOOTING_FRAMES, 2 * unit.cooldown
    unit.pause = 0 if flies(unit) else SHOOTING_FRAMES
    if foe.foe < 0 and foe.task.order == UnitOrder.PLAYER_GUARD and foe.owner != unit.owner:
        foe.foe = unit.id
    for _ in range(hits):
        if not _misses(facts, unit, foe):
            _strike(facts, bodies, unit, foe)
    if _EXPLODES[unit.kind]:
        unit.hp = 0


@subroutine
def _misses(facts: Facts, unit: Body, foe: Body) -> bool:
    airborne = flies(unit) or flies(foe)
    if airborne or _LAUNCHES[unit.kind] or weapons.RANGE_PX[_weapon(unit, foe)] <= TILE_PX:
        return False
    here = facts.height[int(unit.x) // TILE_PX, int(unit.y) // TILE_PX]
    there = facts.height[int(foe.x) // TILE_PX, int(foe.y) // TILE_PX]
    return there > here and roll(facts, 256) < _UPHILL_MISSES


@subroutine
def _strike(facts: Facts, bodies: Bodies, unit: Body, foe: Body) -> None:
    weapon = _weapon(unit, foe)
    damage = float(damage_of(weapon, facts.levels[unit.owner]))
    _wound(facts, foe, weapon, damage)
    if weapons.OUTER_SPLASH_PX[weapon] == 0:
        return
    spares_own = weapons.EXPLOSION[weapon] != Explosion.RADIAL_SPLASH
    for index in range(facts.count):
        other = bodies[facts.live[index]]
        if (
            other.id == foe.id
            or other.owner == NOBODY
            or (spares_own and other.owner == unit.owner)
        ):
            continue
        # A scarab is as near to a point as any type gets.
        gap = edge_distance_px(UnitType.SCARAB.value, foe.x, foe.y, other.kind, other.x, other.y)
        same_layer = flies(other) == flies(foe)
        if same_layer and gap <= weapons.OUTER_SPLASH_PX[weapon]:
            share = 0.5 if gap <= weapons.MEDIAN_SPLASH_PX[weapon] else 0.25
            _wound(
                facts,
                other,
                weapon,
                damage * (1.0 if gap <= weapons.INNER_SPLASH_PX[weapon] else share),
            )


@subroutine
def _wound(facts: Facts, unit: Body, weapon: int, damage: float) -> None:
    if _is_exposed(unit):
        levels = facts.levels[unit.owner]
        shields, hp = hit(
            damage,
            weapons.DAMAGE_TYPE[weapon],
            units.SIZE[unit.kind],
            armor(unit.kind, levels),
            unit.shields,
            levels[Upgrade.PROTOSS_PLASMA_SHIELDS.value],
        )
        unit.shields, unit.hp = unit.shields - shields, unit.hp - hp
