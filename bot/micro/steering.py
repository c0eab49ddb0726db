"""Turns a wish to move some way into a point that the unit can get to, past terrain and bodies."""

import numpy as np

from bot.micro.senses import Senses
from bot.rules import TILE_PX, UnitOrder, units
from bot.runtime.arrays import BoolGrid, Bools, FloatGrid, IntGrid
from bot.runtime.kernels import kernel, subroutine
from bot.world.query import UnitRecords, distance_px
from bot.world.table import Side, Unit

_ANGLES = np.arange(16) * np.pi / 8
_COS, _SIN = np.cos(_ANGLES), np.sin(_ANGLES)
_PROBES = 4
_LOOK_AHEAD_FRAMES = 8
_WALL_COST = 2.5
_BODY_COST = 0.6
_NEARBY_PX = 4 * TILE_PX
_X, _Y, _ROOM, _WEIGHT = range(4)  # the columns of a table of bodies


@kernel
def steer(
    ours: UnitRecords,
    theirs: UnitRecords,
    mask: Bools,
    wishes: FloatGrid,
    passable: BoolGrid,
    step_px: float,
) -> IntGrid:
    """For each unit in the mask, the end of the step that best follows its wish, of any length.

    Bodies are taken where their courses will have brought them. Other units stay where they are.
    """
    points = np.empty((len(ours), 2), np.int32)
    bodies = np.empty((len(ours) + len(theirs), 4), np.float32)
    for i in range(len(ours)):
        mover = ours[i]
        points[i, 0], points[i, 1] = mover.x, mover.y
        if not mask[i]:
            continue
        count = _list_bodies(mover, theirs, bodies, _list_bodies(mover, ours, bodies, 0))
        wish_x, wish_y = direction(wishes[i, 0], wishes[i, 1])
        best = -np.inf
        for heading in range(len(_COS)):
            dx, dy = _COS[heading], _SIN[heading]
            score = dx * wish_x + dy * wish_y
            if score <= best:
                continue
            clear = clear_share(mover, dx * step_px, dy * step_px, passable)
            score -= _WALL_COST * (1 - clear)
            if score > best:
                score -= _BODY_COST * _crowding(dx * TILE_PX, dy * TILE_PX, bodies, count)
            if score > best:
                best = score
                points[i, 0] = mover.x + dx * step_px * max(clear, 0.25)
                points[i, 1] = mover.y + dy * step_px * max(clear, 0.25)
    return points


@kernel
def from_threats(ours: UnitRecords, senses: Senses, goals: IntGrid, pull: float) -> FloatGrid:
    """For each unit, a wish to get away from its threats, and by `pull` to reach its goal."""
    wishes = np.empty((len(ours), 2), np.float32)
    for i in range(len(ours)):
        push_x, push_y = direction(senses[i].push_x, senses[i].push_y)
        goal_x, goal_y = direction(goals[i, 0] - ours[i].x, goals[i, 1] - ours[i].y)
        wishes[i, 0], wishes[i, 1] = push_x + pull * goal_x, push_y + pull * goal_y
    return wishes


@kernel
def middle_px(ours: UnitRecords) -> tuple[int, int]:
    """Where the middlemost armed walker stands; failing that an armed flyer, or anyone."""
    rank, x, y, count = 0, 0, 0, 0
    for i in range(len(ours)):
        if _rank(ours[i]) > rank:
            rank, x, y, count = _rank(ours[i]), 0, 0, 0
        if _rank(ours[i]) == rank:
            x, y, count = x + ours[i].x, y + ours[i].y, count + 1
    middle, least_px = 0, np.inf
    for i in range(len(ours)):
        apart_px = distance_px(ours[i], x // count, y // count)
        if _rank(ours[i]) == rank and apart_px < least_px:
            middle, least_px = i, apart_px
    return ours[middle].x, ours[middle].y


@kernel
def in_squares(group: UnitRecords, centers_px: IntGrid, half_side_px: float) -> Bools:
    """Which units stand in any of some squares."""
    mask = np.zeros(len(group), np.bool_)
    for i in range(len(group)):
        for k in range(len(centers_px)):
            dx, dy = centers_px[k, 0] - group[i].x, centers_px[k, 1] - group[i].y
            mask[i] |= max(abs(dx), abs(dy)) <= half_side_px
    return mask


@subroutine
def direction(dx: float, dy: float) -> tuple[float, float]:
    """A vector at length one, or still zero."""
    length = max(np.sqrt(dx * dx + dy * dy), 1e-6)
    return dx / length, dy / length


@subroutine
def clear_share(mover: Unit, dx: float, dy: float, passable: BoolGrid) -> float:
    """How much of a step lies on open ground."""
    for probe in range(1, _PROBES + 1):
        x = int(mover.x + dx * probe / _PROBES) // TILE_PX
        y = int(mover.y + dy * probe / _PROBES) // TILE_PX
        inside = 0 <= x < passable.shape[0] and 0 <= y < passable.shape[1]
        if not (inside and (mover.flying or passable[x, y])):
            return (probe - 1) / _PROBES
    return 1.0


@subroutine
def _rank(unit: Unit) -> int:
    return (unit.ground_dpf + unit.air_dpf > 0) * (1 if unit.flying else 2)


@subroutine
def _list_bodies(mover: Unit, group: UnitRecords, bodies: FloatGrid, count: int) -> int:
    """Add those that may get in a mover's way, placed relative to it. Returns the new count."""
    for j in range(0 if mover.flying else len(group)):
        body = group[j]
        dx, dy = body.x - mover.x, body.y - mover.y
        if max(abs(dx), abs(dy)) > _NEARBY_PX or body.id == mover.id:
            continue
        if body.flying or body.burrowed or body.transport >= 0:
            continue
        vx, vy = _course(body)
        bodies[count, _X] = dx + vx * _LOOK_AHEAD_FRAMES
        bodies[count, _Y] = dy + vy * _LOOK_AHEAD_FRAMES
        bodies[count, _ROOM] = (units.WIDTH_PX[mover.type] + units.WIDTH_PX[body.type]) / 2 + 4
        bodies[count, _WEIGHT] = 4 if body.disabled else 2
        count += 1
    return count


@subroutine
def _crowding(x: float, y: float, bodies: FloatGrid, count: int) -> float:
    crowding = 0.0
    for j in range(count):
        apart = max(abs(bodies[j, _X] - x), abs(bodies[j, _Y] - y))
        if apart < bodies[j, _ROOM]:
            crowding += (1 - apart / bodies[j, _ROOM]) * bodies[j, _WEIGHT]
    return min(crowding, 2.0)


@subroutine
def _course(body: Unit) -> tuple[float, float]:
    """In pixels a frame: the one that a unit of ours intends, or else its present one."""
    if body.disabled:
        return 0.0, 0.0
    if body.side != Side.OWN.value or body.order != UnitOrder.MOVE.value:
        return float(body.vx), float(body.vy)
    dx, dy = body.goal_x - body.x, body.goal_y - body.y
    share = min(body.speed / max(np.sqrt(dx * dx + dy * dy), 1.0), 1 / _LOOK_AHEAD_FRAMES)
    return dx * share, dy * share
