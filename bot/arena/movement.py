"""Errands, walking and flying, and crowding."""

import math

import numpy as np

from bot.arena.mining import IS_HARVEST
from bot.arena.routes import is_open, plan
from bot.arena.state import (
    ARRIVED,
    CELL_PX,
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
)
from bot.rules import UnitOrder, UnitType, Weapon, units, weapons
from bot.rules.formulas import speed
from bot.runtime.kernels import kernel, subroutine

_ERRANDS = {
    UnitOrder.MOVE: 1,
    UnitOrder.ATTACK_MOVE: 1,
    UnitOrder.FOLLOW: 16,
    UnitOrder.PLACE_BUILDING: 70,
    UnitOrder.CONSTRUCTING_BUILDING: 32,
    UnitOrder.REPAIR: 16,
    UnitOrder.BUILDING_LAND: 1,
    UnitOrder.PLACE_MINE: 20,
    UnitOrder.CAST_SCANNER_SWEEP: 100_000,
    UnitOrder.ENTER_TRANSPORT: 16,
    UnitOrder.PICKUP_TRANSPORT: 4,
    UnitOrder.MOVE_UNLOAD: 8,
    UnitOrder.ARCHON_WARP: 8,
    UnitOrder.DARK_ARCHON_MELD: 8,
    UnitOrder.CAST_PSIONIC_STORM: weapons.RANGE_PX[Weapon.PSIONIC_STORM],
    UnitOrder.CAST_STASIS_FIELD: weapons.RANGE_PX[Weapon.STASIS_FIELD],
}
_REACH_PX = np.array([_ERRANDS.get(order, 0) for order in UnitOrder])
_LASTS = order_mask(UnitOrder.FOLLOW, UnitOrder.CONSTRUCTING_BUILDING, UnitOrder.REPAIR)
_STIM_PACE = 1.5
_PACE = 0.9  # of top speed on the ground: the game's units also turn, and keep clear of edges
_REPLAN_FRAMES = 16
_STALL_FRAMES, _STALL_PX = 24, 6
_RADIUS_PX = (units.WIDTH_PX + units.HEIGHT_PX) / 4
_WALKS = ~(units.IS_FLYER | units.IS_BUILDING | units.IS_SPELL)
_WALKS &= ~units.type_mask(UnitType.LARVA, UnitType.SPIDER_MINE)


@kernel
def run_errands(all_facts: FactsArray, bodies: Bodies) -> None:
    """Head for a place or a unit, and signal on getting there."""
    facts = all_facts[0]
    for index in range(facts.count):
        unit = bodies[facts.live[index]]
        task = unit.task
        if (
            not (_REACH_PX[task.order] and is_active(unit))
            or unit.foe >= 0
            or unit.pause
            or unit.signal
        ):
            continue
        if task.target >= 0:
            left_px = gap_px(unit, bodies[task.target])
            approach(unit, bodies[task.target])
        else:
            left_px = math.hypot(task.x - unit.x, task.y - unit.y)
            unit.to_x, unit.to_y, unit.walking = task.x, task.y, True
        if unit.stalled or (task.target >= 0 and not bodies[task.target].alive):
            rest(unit)
        elif left_px <= _REACH_PX[task.order]:
            unit.walking = False
            if not _LASTS[task.order]:
                unit.signal = ARRIVED


@kernel
def move(all_facts: FactsArray, bodies: Bodies) -> None:
    facts = all_facts[0]
    for index in range(facts.count):
        unit = bodies[facts.live[index]]
        x, y = unit.x, unit.y
        if unit.inside >= 0:
            unit.x, unit.y = bodies[unit.inside].x, bodies[unit.inside].y
        elif _WALKS[unit.kind] and is_active(unit) and not is_open(facts, x, y):
            _step_out(facts, unit)
            x, y = unit.x, unit.y
        elif unit.walking and not unit.pause and can_move(unit):
            _walk(facts, unit)
        else:
            unit.walked, unit.replan, unit.stalled = 0, 0, False
        unit.vx, unit.vy, unit.walking = unit.x - x, unit.y - y, False


@subroutine
def _walk(facts: Facts, unit: Body) -> None:
    if unit.walked % _STALL_FRAMES == 0:
        progress_px = math.hypot(unit.x - unit.mark_x, unit.y - unit.mark_y)
        unit.stalled = unit.walked > 0 and progress_px < _STALL_PX
        unit.mark_x, unit.mark_y = unit.x, unit.y
    unit.walked += 1
    unit.to_x = min(max(unit.to_x, 0.0), facts.width_px - 1.0)
    unit.to_y = min(max(unit.to_y, 0.0), facts.height_px - 1.0)
    airborne = flies(unit)
    unit.replan -= 1
    if not airborne and unit.replan < 0:
        unit.replan = _REPLAN_FRAMES
        plan(facts, unit)
    elif airborne or unit.direct:
        unit.way_x, unit.way_y = unit.to_x, unit.to_y
    dx, dy = unit.way_x - unit.x, unit.way_y - unit.y
    pace = speed(unit.kind, facts.levels[unit.owner]) * (1.0 if airborne else _PACE)
    pace *= _STIM_PACE if unit.stim else 1.0
    share = min(1.0, pace / max(math.hypot(dx, dy), 1e-6))
    if share == 1 and (dx or dy):
        unit.replan = 0
    unit.angle = math.atan2(dy, dx) % math.tau
    _shift(facts, unit, dx * share, dy * share)


@subroutine
def _shift(facts: Facts, unit: Body, dx: float, dy: float) -> None:
    """Move, or slide along whatever is in the way."""
    if flies(unit) or is_open(facts, unit.x + dx, unit.y + dy):
        unit.x, unit.y = unit.x + dx, unit.y + dy
    elif is_open(facts, unit.x + dx, unit.y):
        unit.x += dx
    elif is_open(facts, unit.x, unit.y + dy):
        unit.y += dy


@subroutine
def _step_out(facts: Facts, unit: Body) -> None:
    """Put a unit that a building has covered, or that was set down badly, on open ground."""
    for ring in range(1, 32):
        for turn in range(16):
            x = unit.x + ring * CELL_PX / 2 * math.sin(turn * math.tau / 16)
            y = unit.y + ring * CELL_PX / 2 * math.cos(turn * math.tau / 16)
            if is_open(facts, x, y):
                unit.x, unit.y = x, y
                return


@kernel
def jostle(all_facts: FactsArray, bodies: Bodies) -> None:
    """Push overlapping ground units apart. Harvesting and burrowed ones are in no crowd."""
    facts = all_facts[0]
    crowd, count = facts.frontier, 0
    for index in range(facts.count):
        unit = bodies[facts.live[index]]
        passes = IS_HARVEST[unit.task.order] or unit.burrowed
        if _WALKS[unit.kind] and is_active(unit) and not passes:
            crowd[count] = unit.id
            count += 1
    for first in range(count):
        a = bodies[crowd[first]]
        for second in range(first):
            b = bodies[crowd[second]]
            dx, dy, apart = a.x - b.x, a.y - b.y, _RADIUS_PX[a.kind] + _RADIUS_PX[b.kind]
            if dx * dx + dy * dy < apart * apart:
                _push(facts, a, b, apart)


@subroutine
def _push(facts: Facts, a: Body, b: Body, apart_px: float) -> None:
    # Slightly askew, so that units which meet head on, or stand on one spot, slip past each other.
    dx, dy = a.x - b.x + 0.5 * math.cos(a.id), a.y - b.y + 0.5 * math.sin(a.id)
    distance = max(math.hypot(dx, dy), 1e-6)
    gives_a, gives_b = _gives_way(a), _gives_way(b)
    share = min(max(apart_px - distance, 0.0), 6.0) / distance / max(gives_a + gives_b, 1)
    _shift(facts, a, dx * share * gives_a, dy * share * gives_a)
    _shift(facts, b, -dx * share * gives_b, -dy * share * gives_b)


@subroutine
def _gives_way(unit: Body) -> int:
    fighting = unit.foe >= 0 and unit.walked == 0
    planted = fighting or unit.task.order == UnitOrder.HOLD_POSITION or not can_move(unit)
    return 0 if planted else 1
