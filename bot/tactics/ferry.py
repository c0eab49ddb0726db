"""Carries the army, a load at a time, to an enemy that it cannot walk to."""

import numpy as np

from bot.assessment.landings import is_hopeless_drop
from bot.tactics import parties, targets
from bot.tactics.coordination import Coordinator
from bot.tactics.outlook import Outlook
from bot.tactics.plans import Aim, BattlePlan, Detachment, Task
from bot.tactics.squads import Role, first, others
from bot.world import Units
from bot.world.query import is_among


def is_cut_off(outlook: Outlook) -> bool:
    """Whether the army's target is known to hold an enemy, and cannot be walked to from home."""
    world, target_px = outlook.world, outlook.target_px
    if not target_px or not (world.enemy_buildings or outlook.assessment.main):
        return False
    return not outlook.reach.can_get(outlook.home_post.at_px, target_px)


def staff_ferries(outlook: Outlook, coordinator: Coordinator) -> None:
    """Give each idle transport the nearest load of those that are on the wrong side."""
    world, target_px = outlook.world, outlook.target_px
    if not (outlook.attacking and target_px and world.finished_counts[world.types.transport]):
        return
    spare = outlook.squads.members(Role.ARMY, Role.LOOKOUT)
    transports = parties.transports(spare, world, outlook.doctrine)
    if not transports:
        return
    waiting = spare.where(spare.transport >= 0)
    for squad in outlook.squads.with_role(Role.ARMY):
        walkers = squad.units.where(~squad.units.flying & (squad.units.transport < 0))
        if walkers and not squad.is_engaged and not outlook.reach.can_get(walkers[0].at, target_px):
            waiting += walkers.where(is_among(walkers.id, spare.id))
    if not (waiting.where(waiting.transport < 0) or is_cut_off(outlook)):
        return  # those who are aboard are only riding with the army
    at_px = targets.landing_place(world, target_px, waiting[0].at) if waiting else None
    if at_px is None:
        return
    loads: list[Units] = []
    for _ in range(len(transports)):
        transport, transports = first(transports, 1), transports.take(np.arange(1, len(transports)))
        if riders := parties.load(waiting, transport):
            loads.append(transport + riders)
            waiting = others(waiting, riders)
    if loads and not is_hopeless_drop(world, at_px, sum(loads[1:], loads[0])):
        for party in loads:
            parts = (Detachment.of(party, Task(Aim.FERRY, at_px)),)
            coordinator.begin(
                BattlePlan(f"ferry {party[0].id}", None, parts, reason="there is no way on foot")
            )
