"""What time alone does: timers, construction and regeneration. And what each side can see."""

import numpy as np

from bot.arena.state import (
    DIED,
    FINISHED,
    NOBODY,
    Bodies,
    Body,
    Facts,
    FactsArray,
    flies,
    gap_px,
    is_active,
)
from bot.rules import TILE_PX, Race, UnitOrder, UnitType, units
from bot.rules.formulas import max_energy, sight_px
from bot.runtime.kernels import kernel, subroutine

FINISHING_FRAMES = np.select([units.RACE == Race.PROTOSS, units.RACE == Race.ZERG], [71, 9], 2)
"""By type: a building takes this much longer than its listed time."""
NEW_BUILDING_HEALTH = 0.1
_SHIELDS_A_FRAME, _ENERGY_A_FRAME, _ZERG_HP_A_FRAME = 7 / 256, 8 / 256, 4 / 256
_CLOAK_ENERGY_A_FRAME = 10 / 256
_AT_WORK_PX = 64
_CLOAK_FIELD_PX = 160
_TOWER_DETECTION_PX = 224


@kernel
def age(all_facts: FactsArray, bodies: Bodies) -> None:
    facts = all_facts[0]
    for index in range(facts.count):
        unit = bodies[facts.live[index]]
        kind = unit.kind
        unit.cooldown, unit.pause = max(unit.cooldown - 1, 0), max(unit.pause - 1, 0)
        unit.stasis, unit.stormed = max(unit.stasis - 1, 0), max(unit.stormed - 1, 0)
        unit.exposed, unit.shooting = max(unit.exposed - 1, 0), max(unit.shooting - 1, 0)
        unit.spell_cooldown = max(unit.spell_cooldown - 1, 0)
        unit.stim = max(unit.stim - 1, 0)
        if unit.lifetime:
            unit.lifetime -= 1
            unit.hp = min(unit.lifetime, 1)
            continue
        growth = 0.0
        if unit.build_left and unit.inside < 0:
            if _lacks_builder(bodies, unit):
                continue
            if units.IS_BUILDING[kind] and unit.build_left > FINISHING_FRAMES[kind]:
                growth = (1 - NEW_BUILDING_HEALTH) / units.BUILD_FRAMES[kind]
            unit.build_left -= 1
            unit.signal = FINISHED if unit.build_left == 0 else 0
        elif unit.work_left and unit.powered and not unit.stasis:
            unit.work_left -= 1
            unit.signal = FINISHED if unit.work_left == 0 else 0
        max_hp, max_shields = float(units.MAX_HP[kind]), float(units.MAX_SHIELDS[kind])
        unit.hp = min(
            unit.hp + growth * max_hp + _ZERG_HP_A_FRAME * units.REGENERATES[kind], max_hp
        )
        unit.shields = min(unit.shields + (growth * max_shields or _SHIELDS_A_FRAME), max_shields)
        if unit.cloaks:
            unit.energy = max(unit.energy - _CLOAK_ENERGY_A_FRAME, 0.0)
            unit.cloaks = unit.energy > 0
        elif units.MAX_ENERGY[kind] and not unit.build_left:
            unit.energy = min(
                unit.energy + _ENERGY_A_FRAME, max_energy(kind, facts.levels[unit.owner])
            )


@subroutine
def _lacks_builder(bodies: Bodies, building: Body) -> bool:
    if building.builder < 0:
        return False
    scv = bodies[building.builder]
    on_job = scv.task.order == UnitOrder.CONSTRUCTING_BUILDING and scv.task.target == building.id
    return not (scv.alive and on_job and gap_px(scv, building) <= _AT_WORK_PX)


@kernel
def find_dead(all_facts: FactsArray, bodies: Bodies) -> None:
    facts = all_facts[0]
    for index in range(facts.count):
        if bodies[facts.live[index]].hp <= 0:
            bodies[facts.live[index]].signal = DIED


@kernel
def look(all_facts: FactsArray, bodies: Bodies) -> None:
    """Work out the fog, and who is seen, cloaked and detected."""
    facts = all_facts[0]
    for side in range(2):
        for x in range(facts.width_px // TILE_PX):
            for y in range(facts.height_px // TILE_PX):
                facts.visible[side, x, y] = 0
    for index in range(facts.count):
        unit = bodies[facts.live[index]]
        unit.cloaked = units.IS_ALWAYS_CLOAKED[unit.kind] or unit.burrowed or unit.cloaks
        if unit.owner != NOBODY and unit.inside < 0:
            _light(facts, unit)
    for index in range(facts.count):
        if bodies[facts.live[index]].kind == UnitType.ARBITER:
            _cloak_around(facts, bodies, bodies[facts.live[index]])
    for index in range(facts.count):
        unit = bodies[facts.live[index]]
        unit.seen_by = unit.detected_by = 0
        for side in range(2):
            own = unit.owner == side
            detected = own or not unit.cloaked or _is_detected(facts, bodies, unit, side)
            buried = unit.burrowed and not (detected or unit.cooldown)
            unit.detected_by |= detected << side
            unit.seen_by |= (own or (not buried and _is_seen(facts, unit, side))) << side


@subroutine
def _light(facts: Facts, unit: Body) -> None:
    """A unit on the ground cannot see higher ground."""
    reach = sight_px(unit.kind, facts.levels[unit.owner]) // TILE_PX
    reach = 4 if unit.build_left and not unit.regrowing else reach
    cx, cy, height, visible = (
        int(unit.x) // TILE_PX,
        int(unit.y) // TILE_PX,
        facts.height,
        facts.visible,
    )
    level = 255 if flies(unit) else int(height[cx, cy])
    for x in range(max(cx - reach, 0), min(cx + reach + 1, facts.width_px // TILE_PX)):
        span = int((reach * (reach + 1) - (x - cx) * (x - cx)) ** 0.5)
        for y in range(max(cy - span, 0), min(cy + span + 1, facts.height_px // TILE_PX)):
            visible[unit.owner, x, y] |= height[x, y] <= level


@subroutine
def _is_within(a: Body, b: Body, radius_px: int) -> bool:
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) <= radius_px * radius_px


@subroutine
def _cloak_around(facts: Facts, bodies: Bodies, arbiter: Body) -> None:
    for index in range(facts.count if is_active(arbiter) else 0):
        unit = bodies[facts.live[index]]
        exempt = unit.kind == UnitType.ARBITER or units.IS_BUILDING[unit.kind]
        if unit.owner == arbiter.owner and not exempt:
            unit.cloaked |= _is_within(unit, arbiter, _CLOAK_FIELD_PX)


@subroutine
def _is_detected(facts: Facts, bodies: Bodies, unit: Body, side: int) -> bool:
    for index in range(facts.count):
        eye = bodies[facts.live[index]]
        if units.IS_DETECTOR[eye.kind] and eye.owner == side and is_active(eye) and eye.powered:
            sight = sight_px(eye.kind, facts.levels[side])
            if _is_within(unit, eye, _TOWER_DETECTION_PX if units.IS_BUILDING[eye.kind] else sight):
                return True
    return False


@subroutine
def _is_seen(facts: Facts, unit: Body, side: int) -> bool:
    if unit.inside >= 0 or unit.task.order == UnitOrder.HARVEST_GAS:
        return False
    kind, x, y = unit.kind, int(unit.x), int(unit.y)
    for edge_x in (
        max(x - units.LEFT_PX[kind], 0),
        min(x + units.RIGHT_PX[kind], facts.width_px - 1),
    ):
        for edge_y in (
            max(y - units.UP_PX[kind], 0),
            min(y + units.DOWN_PX[kind], facts.height_px - 1),
        ):
            if facts.visible[side, edge_x // TILE_PX, edge_y // TILE_PX]:
                return True
    return unit.exposed > 0
