"""Bringing a whole army to bear: a column fights only with its head."""

import numpy as np

from bot.micro.flocking import in_the_way
from bot.micro.senses import Senses, When
from bot.micro.squad import Squad
from bot.micro.steering import clear_share, direction
from bot.micro.traits import IS_SLOW
from bot.micro.triggers import action
from bot.orders import HoldLine
from bot.rules import TILE_PX
from bot.runtime.arrays import BoolGrid, Bools, FloatGrid
from bot.runtime.kernels import kernel
from bot.world.query import UnitRecords

_COLUMN_UNITS, _QUEUE_UNITS = 8, 2
_AHEAD_PX = 7 * TILE_PX
_ONWARD = 0.8  # for each step aside
_LANE_PX = 36  # to each side
_NEARLY_THERE_PX = TILE_PX
_STEP_PX = 3 * TILE_PX


@action(when=When.FIGHTING | When.ENEMY_ARMED | When.ENEMY_IN_SIGHT)
def widen_front(squad: Squad) -> None:
    """Those that would queue behind their fellows swing out to the nearer wing."""
    if len(squad.units) >= _COLUMN_UNITS and not isinstance(squad.order, HoldLine):
        swing_out(squad, _QUEUE_UNITS)


def swing_out(squad: Squad, file: int) -> None:
    """Step aside each unit that has this many of its fellows between it and its target."""
    own, enemies = squad.units.rows, squad.enemies.rows
    queued, wishes = _queued(own, enemies, squad.senses, squad.passable, file)
    if np.count_nonzero(queued):
        squad.step(queued & ~in_the_way(squad), wishes, _STEP_PX)


@kernel
def _queued(
    ours: UnitRecords, theirs: UnitRecords, senses: Senses, passable: BoolGrid, file: int
) -> tuple[Bools, FloatGrid]:
    mask, wishes = np.zeros(len(ours), np.bool_), np.zeros((len(ours), 2), np.float32)
    for i in range(len(ours)):
        unit, sense = ours[i], senses[i]
        walk_px = sense.target_gap_px - sense.range_px
        if sense.target < 0 or not sense.free or walk_px < _NEARLY_THERE_PX:
            continue
        if unit.flying or unit.speed == 0 or IS_SLOW[unit.type]:
            continue
        target = theirs[sense.target]
        dx, dy = direction(target.x - unit.x, target.y - unit.y)
        ahead = lean = 0
        for k in range(len(ours)):
            x, y = ours[k].x - unit.x, ours[k].y - unit.y
            along_px, aside_px = x * dx + y * dy, y * dx - x * dy
            if not ours[k].flying and 0 < along_px < min(walk_px + _LANE_PX, _AHEAD_PX):
                keeps_pace = ours[k].vx * dx + ours[k].vy * dy > unit.speed / 2
                ahead += abs(aside_px) < _LANE_PX and not (keeps_pace and sense.margin_px < TILE_PX)
                lean += 1 if aside_px > 0 else -1
        if ahead < file:
            continue
        for side in (-1, 1) if lean > 0 else (1, -1):
            to_x, to_y = direction(_ONWARD * dx - side * dy, _ONWARD * dy + side * dx)
            if clear_share(unit, to_x * _STEP_PX, to_y * _STEP_PX, passable) == 1:
                mask[i], wishes[i, 0], wishes[i, 1] = True, to_x, to_y
                break
            if abs(lean) > ahead:
                break  # it would have to cross the whole column
    return mask, wishes
