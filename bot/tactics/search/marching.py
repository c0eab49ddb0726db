"""How forces move in a playout: walkers from node to node, flyers in a straight line."""

from bot.assessment.attrition import CLOAKED, RAZING_DPF, VALUE, WALKING
from bot.runtime.kernels import subroutine
from bot.tactics.search.graph import NO_WAY_PX
from bot.tactics.search.state import (
    NONE,
    TICK_FRAMES,
    Record,
    apart_px,
    is_near,
)

_ARRIVED_PX = 96.0
_FLEEING_PACE = 0.8
_BREAKING_SHARE = 0.6  # of a force can get at a barrier


@subroutine
def flies(force: Record) -> bool:
    return force.airborne or force.troops[WALKING, VALUE] + force.troops[CLOAKED, VALUE] == 0


@subroutine
def head_for(force: Record, place: Record) -> None:
    """Change the goal of a force's task."""
    task = force.task
    if task.node != place.node:
        task.node, force.hop = place.node, NONE
    task.x, task.y = place.x, place.y
    force.arrived = task.via == NONE and is_near(force, place, _ARRIVED_PX)


@subroutine
def march(graph: Record, side: Record, force: Record, tick: int) -> None:
    """One tick's travel."""
    task, stride_px = force.task, force.speed * TICK_FRAMES
    force.from_x, force.from_y, force.moved = force.x, force.y, False
    if force.flees:
        force.hop, force.arrived = NONE, False
        force.airborne = task.by_air
        _travel(graph, side, force, side.sites[side.home], stride_px * _FLEEING_PACE)
        force.hop = NONE
    elif not (force.halted or force.arrived or tick < task.start):
        force.moved, force.dug_in = True, False
        if task.via != NONE:
            stride_px = _travel(graph, side, force, graph.nodes[task.via], stride_px)
            if stride_px <= 0:
                return
            task.via, force.hop = NONE, NONE
        if _travel(graph, side, force, task, stride_px) > 0:
            force.arrived, force.airborne = True, False


@subroutine
def _travel(graph: Record, side: Record, force: Record, goal: Record, left_px: float) -> float:
    """Returns the part of the stride that is left on arrival, or 0."""
    if flies(force):
        force.node = goal.node
        return _step(force, goal, left_px)
    if graph.walk_px[force.node, goal.node] >= NO_WAY_PX:
        return 0.0
    while left_px > 0:
        if force.hop == NONE:
            _choose_hop(graph, force, goal.node)
        ahead = graph.nodes[force.hop]
        if side.barriers[force.hop] > 0 and is_near(force, ahead, left_px + _ARRIVED_PX):
            razing_dpf = force.troops[WALKING, RAZING_DPF] + force.troops[CLOAKED, RAZING_DPF]
            side.barriers[force.hop] -= razing_dpf * _BREAKING_SHARE * TICK_FRAMES
            _step(force, ahead, max(apart_px(force, ahead) - _ARRIVED_PX, 0.0))
            return 0.0
        last = force.hop == goal.node
        stride_px = left_px * force.pace
        left_px = _step(force, goal, stride_px) if last else _step(force, ahead, stride_px)
        if left_px > 0 or is_near(force, ahead, apart_px(force, graph.nodes[force.node])):
            force.node = force.hop
        if last:
            break
        if left_px > 0:
            left_px, force.hop = left_px / force.pace, NONE
    return left_px


@subroutine
def _choose_hop(graph: Record, force: Record, goal: int) -> None:
    here, ahead = graph.nodes[force.node], graph.nodes[graph.hop[force.node, goal]]
    straight_px = apart_px(here, ahead)
    if _beyond(here, force) * _beyond(here, ahead) < 0 and not is_near(force, here, _ARRIVED_PX):
        force.hop, force.pace = here.node, 1.0  # it has yet to pass the choke that it is near
    else:
        force.hop = ahead.node
        force.pace = (straight_px + 1) / (graph.walk_px[here.node, ahead.node] + 1)


@subroutine
def _beyond(choke: Record, place: Record) -> float:
    """Positive on one side of a choke, and negative on the other."""
    return (place.x - choke.x) * choke.across_x + (place.y - choke.y) * choke.across_y


@subroutine
def _step(force: Record, to: Record, stride_px: float) -> float:
    gap_px = apart_px(force, to)
    share = min(stride_px / (gap_px + 1e-6), 1.0)
    force.x += (to.x - force.x) * share
    force.y += (to.y - force.y) * share
    return max(stride_px - gap_px, 0.0)
