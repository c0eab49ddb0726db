"""One playout: our plan, their reply, our second thought and their last word, over the script."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from bot.runtime.kernels import subroutine
from bot.tactics.search.bases import earn, raze, recruit
from bot.tactics.search.battle import clash
from bot.tactics.search.marching import head_for, march
from bot.tactics.search.rollout import command, nearest_site, release, take_stock
from bot.tactics.search.state import (
    MAX_FORCES,
    NONE,
    TASK,
    TICKS,
    Record,
    add_troops,
    is_mobile,
    keep_share,
    record,
    records_of,
    revalue,
)

PLAN = record("regret", tasks=(TASK, (MAX_FORCES,)))
"""A task for each of our forces. `regret` weighs a world where it does worse than the script."""
Plans = Annotated[NDArray[np.void], records_of(PLAN)]

CARRY_ON, WITHDRAW, BY_THE_SCRIPT = range(SECOND_THOUGHTS := 3)
STRIKE, RAID, HUNT = range(2, REPLIES := 5)  # the enemy can carry on and withdraw too
MOVE_TICKS = (3, 8, 13)
"""When each move after our plan is made."""
_WAVE_TICKS = (5, 14)
_COMMAND_EVERY_TICKS = 2
_FLIGHT_SPEED = 4.4
RECALLED_VALUE, _RECALLED_SHARE = 2400.0, 0.8


@subroutine
def play(graph: Record, ours: Record, theirs: Record, plan: Record, moves: Any) -> None:
    """Play to the horizon. `moves` are the three that follow the plan."""
    for i in range(ours.count):
        if ours.forces[i].speed > 0:
            _assign(ours.forces[i], plan.tasks[i])
    for tick in range(TICKS):
        if tick in _WAVE_TICKS:
            recruit(ours)
            recruit(theirs)
        if tick == MOVE_TICKS[1]:
            _think_again(ours, moves[1])
        elif tick in MOVE_TICKS:
            _reply(graph, theirs, ours, moves[0] if tick == MOVE_TICKS[0] else moves[2])
        if tick % _COMMAND_EVERY_TICKS == 0:
            take_stock(ours)
            take_stock(theirs)
            command(graph, ours, theirs, tick)
            command(graph, theirs, ours, tick)
        clash(graph, ours, theirs)
        for side, foe in ((ours, theirs), (theirs, ours)):
            raze(side, foe)
            earn(foe)
            for i in range(side.count):
                if is_mobile(side.forces[i]):
                    march(graph, side, side.forces[i], tick)
                    if side.forces[i].task.recalls and side.forces[i].arrived:
                        _recall(side, side.forces[i])
    take_stock(ours)
    take_stock(theirs)


@subroutine
def _recall(ours: Record, caster: Record) -> None:
    """The army comes to the caster, as much of it as stands close enough together."""
    caster.task.recalls = caster.task.by_air = False
    left = RECALLED_VALUE
    for i in range(ours.count):
        force = ours.forces[i]
        if (
            is_mobile(force)
            and force.task.until
            and force.task.site == NONE
            and not force.task.by_air
        ):
            share = min(left / force.value, _RECALLED_SHARE)
            left -= share * force.value
            add_troops(caster.troops, force.troops, share)
            keep_share(force, 1 - share, 1 - share, 1 - share)
            release(force)
    revalue(caster)


@subroutine
def _assign(force: Record, given: Record) -> None:
    task = force.task
    task.via, task.site, task.quarry = given.via, given.site, given.quarry
    task.start, task.until, task.yields = given.start, given.until, given.yields
    task.recalls, task.silences = given.recalls, given.silences
    task.by_air = force.airborne = given.by_air
    if given.by_air:
        force.speed = _FLIGHT_SPEED
    head_for(force, given)


@subroutine
def _think_again(ours: Record, move: int) -> None:
    for i in range(ours.count if move != CARRY_ON else 0):
        force = ours.forces[i]
        if is_mobile(force):
            release(force)
            if move == WITHDRAW or force.task.by_air:
                force.task.until, force.airborne = TICKS, force.task.by_air
                force.task.yields = not force.airborne
                head_for(force, ours.post)


@subroutine
def _reply(graph: Record, theirs: Record, ours: Record, move: int) -> None:
    """Their army falls back, strikes at our nearest site or our remotest, or hunts our army."""
    if move == CARRY_ON or theirs.leader == NONE or (move == HUNT and ours.leader == NONE):
        return
    site = nearest_site(graph, theirs.forces[theirs.leader], ours)
    if move == RAID and ours.leader != NONE:
        from_px = graph.walk_px[ours.forces[ours.leader].node]
        for i in range(ours.site_count if site != NONE else 0):
            further = from_px[ours.sites[i].node] > from_px[ours.sites[site].node]
            site = i if further and ours.sites[i].standing > 0 else site
    theirs.may_attack = theirs.attacking = move != WITHDRAW
    for i in range(theirs.count):
        force = theirs.forces[i]
        if not is_mobile(force):
            continue
        release(force)
        if move == HUNT:
            force.task.until, force.task.quarry = TICKS, ours.leader
        elif move != WITHDRAW and site != NONE:
            force.task.until, force.task.site = TICKS, site
            head_for(force, ours.sites[site])
