"""Going into a line of sieged tanks."""

import numpy as np

from bot.micro.senses import Senses, When
from bot.micro.squad import Squad
from bot.micro.traits import IS_MELEE
from bot.micro.triggers import action
from bot.rules import TILE_PX, UnitType
from bot.rules.formulas import edge_distance_px
from bot.runtime.arrays import Ints
from bot.runtime.kernels import kernel
from bot.world.query import UnitRecords

_TANK = UnitType.SIEGED_TANK.value
_TANKS = 2
_BACK_ROW_PX = 3 * TILE_PX
_TAKEN_PX = 40
"""A tank counts as this much further for each melee unit that is going for it."""


@action(has=IS_MELEE, faces=_TANK, when=When.FIGHTING | When.PRESSED)
def charge_tanks(squad: Squad) -> None:
    """Under their fire, melee units run past the escort and share out the tanks."""
    targets = _tanks_to_charge(squad.units.rows, squad.enemies.rows, squad.senses)
    squad.attack(targets >= 0, targets)


@kernel
def _tanks_to_charge(ours: UnitRecords, theirs: UnitRecords, senses: Senses) -> Ints:
    targets, taken = np.full(len(ours), -1, np.int32), np.zeros(len(theirs), np.int32)
    for i in range(len(ours)):
        unit = ours[i]
        if not (senses[i].free and IS_MELEE[unit.type]) or senses[i].margin_px > 0:
            continue
        best, least_px, nearest_px, tanks = -1, np.inf, np.inf, 0
        for j in range(len(theirs)):
            tank = theirs[j]
            if tank.type != _TANK or tank.disabled or not tank.visible:
                continue
            gap_px = edge_distance_px(unit.type, unit.x, unit.y, _TANK, tank.x, tank.y)
            cost_px = gap_px + _TAKEN_PX * (taken[j] - 2 * (unit.target == tank.id))
            tanks += gap_px < tank.ground_range + _BACK_ROW_PX
            nearest_px = min(nearest_px, gap_px)
            if cost_px < least_px:
                best, least_px = j, cost_px
        if tanks >= _TANKS and TILE_PX < nearest_px <= theirs[best].ground_range:
            targets[i] = best
            taken[best] += 1
    return targets
