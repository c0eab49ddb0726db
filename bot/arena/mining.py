"""The round of a worker: to the resource, wait, harvest, and back to a depot."""

import math

from bot.arena.state import (
    GAS,
    MINERALS,
    Bodies,
    Body,
    Facts,
    FactsArray,
    approach,
    gap_px,
    is_active,
    order_mask,
    rest,
    roll,
)
from bot.rules import UnitOrder, units
from bot.runtime.kernels import kernel, subroutine

# For either resource the game numbers its orders in a row: move, wait, harvest.
_IS_MOVE = order_mask(UnitOrder.MOVE_TO_MINERALS, UnitOrder.MOVE_TO_GAS)
_IS_WAIT = order_mask(UnitOrder.WAIT_FOR_MINERALS, UnitOrder.WAIT_FOR_GAS)
_IS_DIG = order_mask(UnitOrder.MINING_MINERALS, UnitOrder.HARVEST_GAS)
_IS_RETURN = order_mask(UnitOrder.RETURN_MINERALS, UnitOrder.RETURN_GAS)
IS_HARVEST = _IS_MOVE | _IS_WAIT | _IS_DIG | _IS_RETURN

_LOAD, _DEPLETED_LOAD = 8, 2
_MINING_FRAMES, _GAS_FRAMES = 80, 37
_TURN_FRAMES = 18  # stands in for braking and speeding up, on each leg of the round
_WANDER_FRAMES = 26  # likewise, and at most, on leaving a busy patch for a free one
_FIELD_PX = 256


@kernel
def mine(all_facts: FactsArray, bodies: Bodies) -> None:
    facts = all_facts[0]
    for index in range(facts.count):
        worker = bodies[facts.live[index]]
        order = worker.task.order
        if not (IS_HARVEST[order] and is_active(worker)) or worker.pause:
            continue
        if _IS_RETURN[order]:
            _deliver(facts, bodies, worker)
            continue
        worker.source = worker.task.target
        source = bodies[worker.source]
        if not (source.alive and (units.IS_MINERAL[source.kind] or source.owner == worker.owner)):
            if not (units.IS_MINERAL[source.kind] and _wander(facts, bodies, worker)):
                rest(worker)
        elif _IS_DIG[order]:
            _dig(worker, source)
        elif _IS_WAIT[order] or _reaches(worker, source):
            _queue(facts, bodies, worker, source)


@subroutine
def _reaches(worker: Body, other: Body) -> bool:
    if gap_px(worker, other) <= (48 if worker.stalled else 1):
        return True
    approach(worker, other)
    return False


@subroutine
def _is_free(bodies: Bodies, source: Body) -> bool:
    user = bodies[max(source.user, 0)]
    return not (user.alive and _IS_DIG[user.task.order] and user.task.target == source.id)


@subroutine
def _queue(facts: Facts, bodies: Bodies, worker: Body, source: Body) -> None:
    is_mineral, task = units.IS_MINERAL[source.kind], worker.task
    if _is_free(bodies, source) and source.build_left == 0:
        source.user = worker.id
        task.order += 1 if _IS_WAIT[task.order] else 2
        worker.harvest_left = _MINING_FRAMES if is_mineral else _GAS_FRAMES
    elif _IS_MOVE[task.order] and not (is_mineral and _wander(facts, bodies, worker)):
        task.order += 1


@subroutine
def _wander(facts: Facts, bodies: Bodies, worker: Body) -> bool:
    """Make for the nearest free patch of this field, or for any patch if its own is gone."""
    best, best_px, lost = -1, float(_FIELD_PX), not bodies[worker.source].alive
    for index in range(facts.count):
        patch = bodies[facts.live[index]]
        if units.IS_MINERAL[patch.kind] and (lost or _is_free(bodies, patch)):
            distance = math.hypot(patch.x - worker.x, patch.y - worker.y)
            if distance < best_px:
                best, best_px = patch.id, distance
    if best >= 0:
        worker.task.order, worker.task.target = UnitOrder.MOVE_TO_MINERALS.value, best
        worker.pause = roll(facts, _WANDER_FRAMES)
    return best >= 0


@subroutine
def _dig(worker: Body, source: Body) -> None:
    worker.harvest_left -= 1
    if worker.harvest_left > 0:
        return
    worker.load = min(_LOAD, source.resources)
    source.resources -= worker.load
    worker.task.target, worker.pause = -1, _TURN_FRAMES
    if units.IS_MINERAL[source.kind]:
        worker.carrying, worker.task.order = MINERALS, UnitOrder.RETURN_MINERALS.value
        if source.resources == 0:
            source.hp = 0
    else:
        worker.carrying, worker.task.order = GAS, UnitOrder.RETURN_GAS.value
        worker.load = max(worker.load, _DEPLETED_LOAD)


@subroutine
def _deliver(facts: Facts, bodies: Bodies, worker: Body) -> None:
    task = worker.task
    if task.target < 0 or not bodies[task.target].alive:
        task.target = _nearest_depot(facts, bodies, worker)
    if task.target < 0:
        rest(worker)
    elif _reaches(worker, bodies[task.target]):
        facts.stock[worker.owner, worker.carrying] += worker.load
        facts.gathered[worker.owner, worker.carrying] += worker.load
        worker.carrying, worker.load, worker.pause = 0, 0, _TURN_FRAMES
        task.order, task.target = UnitOrder.MOVE_TO_GAS.value, worker.source
        if units.IS_MINERAL[bodies[worker.source].kind]:
            task.order = UnitOrder.MOVE_TO_MINERALS.value


@subroutine
def _nearest_depot(facts: Facts, bodies: Bodies, worker: Body) -> int:
    best, best_px = -1, math.inf
    for index in range(facts.count):
        depot = bodies[facts.live[index]]
        is_open = (depot.build_left == 0 or depot.regrowing) and not depot.lifted
        if units.IS_DEPOT[depot.kind] and depot.owner == worker.owner and is_open:
            distance = gap_px(worker, depot)
            if distance < best_px:
                best, best_px = depot.id, distance
    return best
