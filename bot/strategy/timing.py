"""How long a step has still to wait for its trigger."""

import numpy as np

from bot.economy.placement import frames_until_finished
from bot.rules import Tech, UnitType, techs, units, upgrades
from bot.rules.races import IS_EGG
from bot.strategy.steps import AtShare
from bot.world import World


def frames_until_share(world: World, trigger: AtShare) -> int | None:
    """0 once it is reached; None while the thing has not been started."""
    share, what, total = trigger
    if isinstance(what, UnitType):
        under_way = world.counts[what] - world.finished_counts[what]
        ever = world.counts[what] if units.IS_BUILDING[what] else int(world.made[what])
        if ever < total:
            return None
        if ever - under_way >= total:
            return 0
        left = max(_frames_left(world, what)[: total - ever + under_way], default=1)
        duration = int(units.BUILD_FRAMES[what])
    else:
        is_tech, buildings = isinstance(what, Tech), world.buildings
        level = int(world.researched[what] if is_tech else world.upgrades[what])
        if level >= total:
            return 0
        at_work = buildings.where((buildings.tech if is_tech else buildings.upgrade) == what.value)
        if not at_work or level + 1 < total:
            return None
        left = at_work[0].work_frames_left
        duration = int(techs.FRAMES[what] if is_tech else upgrades.FRAMES[what][level])
    return max(left - int((1 - share) * duration), int(share == 1))


def frames_until_supply(world: World, supply: int) -> int | None:
    """If what is being made goes on being made. None while that is nothing."""
    worker, gap = world.types.worker, supply - world.supply
    if gap <= 0:
        return 0
    kinds = world.own.type[~world.own.completed]
    kinds = kinds[units.SUPPLY.take(kinds) > 0]
    guesses = []
    if np.count_nonzero(kinds != worker.value):
        guesses.append(int(2 * gap / (units.SUPPLY[kinds] / units.BUILD_FRAMES[kinds]).sum()))
    waits = _frames_left(world, worker)
    if not waits and world.stock.supply_used >= world.stock.supply_total:
        waits = _frames_left(world, world.types.supply)[:1]  # the next worker waits for this
    if waits:
        rounds, turn = divmod(gap - 1, len(waits))
        guesses.append(waits[turn] + rounds * int(units.BUILD_FRAMES[worker]))
    return min(guesses, default=None)


def _frames_left(world: World, kind: UnitType) -> list[int]:
    """For each that is being made, soonest first."""
    own = world.own
    hatching = IS_EGG.take(own.type) & (own.build_type == kind.value)
    return sorted(
        unit.build_frames_left if IS_EGG[unit.type] else frames_until_finished(unit)
        for unit in own.where((own.are(kind) & ~own.completed) | hatching)
    )
