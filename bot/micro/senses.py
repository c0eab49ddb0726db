"""What each of our units has around it."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from bot.rules import UnitType, units
from bot.rules.formulas import edge_distance_px
from bot.runtime.arrays import Ints, array_of
from bot.runtime.kernels import kernel
from bot.world.table import Rows

FAR_PX = 10_000.0
_FELT_PX = 160.0

SENSE = np.dtype(
    [
        (
            "margin_px",
            "f4",
        ),  # how far outside the range of the most pressing threat; below 0 inside
        ("threat", "i4"),  # that threat's index, or -1
        ("threat_gap_px", "f4"),
        ("push_x", "f4"),  # away from all threats, the nearer the stronger
        ("push_y", "f4"),
        ("attackers", "i4"),  # enemies that have it as their target
        ("target_gap_px", "f4"),
        ("range_px", "f4"),  # its own, against its target
    ]
)
Senses = Annotated[NDArray[np.void], array_of(SENSE)]


@kernel
def sense(ours: Rows, theirs: Rows, targets: Ints, senses: Senses) -> None:
    for i in range(len(ours)):
        unit, out = ours[i], senses[i]
        out.margin_px, out.threat, out.threat_gap_px = FAR_PX, -1, FAR_PX
        out.target_gap_px, out.range_px = FAR_PX, unit.ground_range
        for j in range(len(theirs)):
            enemy = theirs[j]
            gap = edge_distance_px(unit.type, unit.x, unit.y, enemy.type, enemy.x, enemy.y)
            if j == targets[i]:
                out.target_gap_px = gap
                out.range_px = unit.air_range if enemy.flying else unit.ground_range
            aimed = enemy.visible and enemy.target == unit.id
            out.attackers += aimed
            peaceful = units.IS_WORKER[enemy.type] and not (enemy.attacking or aimed)
            if peaceful or enemy.disabled or enemy.type == UnitType.SPIDER_MINE.value:
                continue
            if (enemy.air_dpf if unit.flying else enemy.ground_dpf) <= 0:
                continue
            margin = gap - (enemy.air_range if unit.flying else enemy.ground_range)
            if margin < out.margin_px:
                out.margin_px, out.threat, out.threat_gap_px = margin, j, gap
            if margin < _FELT_PX:
                dx, dy = unit.x - enemy.x, unit.y - enemy.y
                weight = (1 - max(margin, 0.0) / _FELT_PX) ** 2 / max(np.hypot(dx, dy), 1.0)
                out.push_x += dx * weight
                out.push_y += dy * weight
