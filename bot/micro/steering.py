"""Turns a wish to move some way into a point that the unit can get to, past terrain and bodies."""

import numpy as np

from bot.rules import TILE_PX, UnitOrder, units
from bot.runtime.arrays import BoolGrid, FloatGrid, IntGrid
from bot.runtime.kernels import kernel, subroutine
from bot.world.table import Rows, Side

_HEADINGS = 16
_PROBES = 4
_LOOK_AHEAD_FRAMES = 8
_WALL_COST = 2.5
_BODY_COST = 0.6
_NEARBY_PX = 4 * TILE_PX


@kernel
def steer(
    movers: Rows, wishes: FloatGrid, bodies: Rows, passable: BoolGrid, step_px: float, out: IntGrid
) -> None:
    """For each mover, the end of the step that best follows its wish, a vector of any length.

    Bodies are taken where their courses will have brought them.
    """
    for i in range(len(movers)):
        mover = movers[i]
        length = max(np.hypot(wishes[i, 0], wishes[i, 1]), 1e-6)
        best = -np.inf
        for heading in range(_HEADINGS):
            dx, dy = (
                np.cos(heading * 2 * np.pi / _HEADINGS),
                np.sin(heading * 2 * np.pi / _HEADINGS),
            )
            score = (dx * wishes[i, 0] + dy * wishes[i, 1]) / length
            if score <= best:
                continue
            clear = clear_share(mover, dx * step_px, dy * step_px, passable)
            score -= _WALL_COST * (1 - clear)
            if score > best and not mover.flying:
                score -= _BODY_COST * _crowding(mover, dx, dy, bodies)
            if score > best:
                best = score
                out[i, 0] = mover.x + dx * step_px * max(clear, 0.25)
                out[i, 1] = mover.y + dy * step_px * max(clear, 0.25)


@subroutine
def clear_share(mover: np.record, dx: float, dy: float, passable: BoolGrid) -> float:
    """How much of a step lies on open ground."""
    for probe in range(1, _PROBES + 1):
        x = int(mover.x + dx * probe / _PROBES) // TILE_PX
        y = int(mover.y + dy * probe / _PROBES) // TILE_PX
        inside = 0 <= x < passable.shape[0] and 0 <= y < passable.shape[1]
        if not (inside and (mover.flying or passable[x, y])):
            return (probe - 1) / _PROBES
    return 1.0


@subroutine
def _crowding(mover: np.record, dx: float, dy: float, bodies: Rows) -> float:
    x, y, crowding = mover.x + dx * TILE_PX, mover.y + dy * TILE_PX, 0.0
    for j in range(len(bodies)):
        body = bodies[j]
        if max(abs(body.x - x), abs(body.y - y)) > _NEARBY_PX or body.id == mover.id:
            continue
        if body.flying or body.burrowed or body.transport >= 0:
            continue
        vx, vy = _course(body)
        room = (units.WIDTH_PX[mover.type] + units.WIDTH_PX[body.type]) / 2 + 4
        apart = max(
            abs(body.x + vx * _LOOK_AHEAD_FRAMES - x), abs(body.y + vy * _LOOK_AHEAD_FRAMES - y)
        )
        crowding += max(1 - apart / room, 0.0) * (4 if body.disabled else 2)
    return min(crowding, 2.0)


@subroutine
def _course(body: np.record) -> tuple[float, float]:
    """In pixels a frame: the one that a unit of ours intends, or else its present one."""
    if body.disabled:
        return 0.0, 0.0
    if body.side != Side.OWN.value or body.order != UnitOrder.MOVE.value:
        return float(body.vx), float(body.vy)
    dx, dy = body.goal_x - body.x, body.goal_y - body.y
    share = min(body.speed / max(np.hypot(dx, dy), 1.0), 1 / _LOOK_AHEAD_FRAMES)
    return dx * share, dy * share
