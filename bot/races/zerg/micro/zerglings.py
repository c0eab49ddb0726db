"""Zerglings."""

import numpy as np

from bot.micro import Squad, When, action
from bot.micro.senses import Senses
from bot.micro.traits import IS_TOWER
from bot.orders import AttackArea
from bot.rules import TILE_PX, UnitType, Upgrade
from bot.runtime.arrays import Bools, FloatGrid
from bot.runtime.kernels import kernel
from bot.world.query import IS_SOLDIER, UnitRecords

_ZERGLING = UnitType.ZERGLING.value
_FRONT = 3
"""So many can reach a unit from one side."""
_QUEUE_PX = 2.5 * TILE_PX
_RUNNERS_A_TOWER = 6


@action(has=UnitType.ZERGLING, when=When.FIGHTING | When.PRESSED)
def surround(squad: Squad) -> None:
    """Those that would queue behind their fellows go round the side of the target."""
    mask, wishes = _flankers(squad.units.rows, squad.enemies.rows, squad.senses)
    squad.step(mask, wishes, 2 * TILE_PX)


@kernel
def _flankers(ours: UnitRecords, theirs: UnitRecords, senses: Senses) -> tuple[Bools, FloatGrid]:
    mask, wishes = np.zeros(len(ours), np.bool_), np.zeros((len(ours), 2), np.float32)
    for i in range(len(ours)):
        unit, sense = ours[i], senses[i]
        if unit.type != _ZERGLING or sense.target < 0 or sense.in_range or not sense.free:
            continue
        target = theirs[sense.target]
        if sense.target_gap_px > _QUEUE_PX or target.speed == 0:
            continue
        dx, dy, ahead, side = target.x - unit.x, target.y - unit.y, 0, 0
        for k in range(len(ours)):
            kx, ky = target.x - ours[k].x, target.y - ours[k].y
            if senses[k].in_range and senses[k].target == sense.target and kx * dx + ky * dy > 0:
                ahead, side = ahead + 1, side + dx * ky - dy * kx
        turn = 1 if side > 0 else -1  # to the side that has fewer
        mask[i] = ahead >= _FRONT
        wishes[i, 0], wishes[i, 1] = dx - turn * dy, dy + turn * dx
    return mask, wishes


@action(has=UnitType.ZERGLING, faces=IS_TOWER, orders=AttackArea, when=When.FLEEING)
def run_by(squad: Squad) -> None:
    """Fast zerglings run past towers that they cannot kill, to a goal out of their reach."""
    order, towers = squad.order, squad.enemies.that(IS_TOWER)
    runners = squad.free & squad.units.are(UnitType.ZERGLING)
    if (
        squad.world.upgrades[Upgrade.METABOLIC_BOOST]
        and order.route is not None
        and np.count_nonzero(runners) >= _RUNNERS_A_TOWER * len(towers)
        and not squad.enemies.that(IS_SOLDIER).armed
        and (towers.distances_to(order.goal_px) > towers.ground_range + 3 * TILE_PX).all()
        and np.isfinite(order.route.at(squad.center_px))
    ):
        squad.move(runners, squad.waypoints(order.route, order.goal_px))
