"""Ways over the ground: a straight line where one is clear, or else down a breadth-first flood."""

import math

from bot.arena.state import CACHED_ROUTES, CELL_PX, Body, Facts
from bot.runtime.kernels import subroutine

_LOOK_AHEAD_CELLS = 40
_SPARE_STEPS = 24  # a flood goes this far past the unit that asked, to serve its neighbours too


@subroutine
def cell_at(facts: Facts, x: float, y: float) -> int:
    return int(x / CELL_PX + 1) * facts.stride + int(y / CELL_PX + 1)


@subroutine
def is_open(facts: Facts, x: float, y: float) -> bool:
    inside = 0 <= x < facts.width_px and 0 <= y < facts.height_px
    return inside and facts.blocked[cell_at(facts, x, y)] == 0


@subroutine
def plan(facts: Facts, unit: Body) -> None:
    """Set the unit's waypoint: the furthest point of its route that it can walk straight to."""
    unit.way_x, unit.way_y = unit.to_x, unit.to_y
    unit.direct = _is_clear(facts, unit, unit.to_x, unit.to_y)
    if unit.direct:
        return
    cell = cell_at(facts, unit.x, unit.y)
    route = _route(facts, cell, cell_at(facts, unit.to_x, unit.to_y))
    for step in range(_LOOK_AHEAD_CELLS):
        lower = _downhill(facts, route, cell)
        x, y = (lower // facts.stride - 0.5) * CELL_PX, (lower % facts.stride - 0.5) * CELL_PX
        if lower == cell or (step > 0 and not _is_clear(facts, unit, x, y)):
            return
        cell, unit.way_x, unit.way_y = lower, x, y


@subroutine
def _is_clear(facts: Facts, unit: Body, x: float, y: float) -> bool:
    steps = int(math.hypot(x - unit.x, y - unit.y) / 4) + 1
    dx, dy = (x - unit.x) / steps, (y - unit.y) / steps
    for step in range(1, steps + 1):
        if not is_open(facts, unit.x + dx * step, unit.y + dy * step):
            return False
    return True


@subroutine
def _downhill(facts: Facts, route: int, cell: int) -> int:
    best, blocked, steps = cell, facts.blocked, facts.routes
    for across in range(cell - facts.stride, cell + facts.stride + 1, facts.stride):
        for dy in range(-1, 2):
            passable = blocked[across] + blocked[cell + dy] + blocked[across + dy] == 0
            if passable and 0 < steps[route, across + dy] < steps[route, best]:
                best = across + dy
    return best


@subroutine
def _route(facts: Facts, start: int, goal: int) -> int:
    for route in range(CACHED_ROUTES):
        if facts.route_goal[route] == goal and (
            facts.routes[route, start] or facts.route_is_whole[route]
        ):
            return route
    facts.next_route = route = (facts.next_route + 1) % CACHED_ROUTES
    facts.route_goal[route] = goal
    facts.route_is_whole[route] = _flood(facts, route, start, goal)
    return route


@subroutine
def _flood(facts: Facts, route: int, start: int, goal: int) -> bool:
    """Number the cells outwards from 1 at the goal. True if it ran out of cells to number.

    A goal inside an obstacle floods that obstacle as far as its nearest edges.
    """
    blocked, steps, frontier, stride = facts.blocked, facts.routes, facts.frontier, facts.stride
    cells = (facts.width_px // CELL_PX + 2) * stride
    for cell in range(cells):
        steps[route, cell] = 0
    steps[route, goal], frontier[0] = 1, goal
    head, tail, edge = 0, 1, cells
    while head < tail:
        cell = int(frontier[head])
        head += 1
        step = int(steps[route, cell])
        if 0 < steps[route, start] < step - _SPARE_STEPS:
            return False
        if not blocked[cell]:
            edge = min(edge, step + 2)
        for side in range(4):
            near = cell + (stride if side < 2 else 1) * (side % 2 * 2 - 1)
            fresh = 0 <= near < cells and steps[route, near] == 0
            if fresh and (not blocked[near] or (blocked[cell] and step < edge)):
                steps[route, near], frontier[tail] = step + 1, near
                tail += 1
    return True
