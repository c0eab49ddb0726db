"""How both sides play in a playout: by the rules of `bot.tactics.policy`, as the script does."""

from bot.runtime.kernels import subroutine
from bot.tactics.policy import (
    guards_value,
    ignores_raid,
    is_small_raid,
    joins_leader,
    wants_to_attack,
)
from bot.tactics.search.graph import NO_WAY_PX
from bot.tactics.search.marching import flies, head_for
from bot.tactics.search.state import (
    NONE,
    Record,
    add_troops,
    enlist,
    is_mobile,
    is_near,
    keep_share,
)

RAID_PX = 520.0
_MERGE_PX = 256.0


@subroutine
def take_stock(side: Record) -> None:
    """Find the side's leading force, and the value of its army."""
    side.army, side.leader, most = 0.0, NONE, 0.0
    for i in range(side.count):
        force = side.forces[i]
        if is_mobile(force):
            side.army += force.value
            if force.value > most:
                side.leader, most = i, force.value


@subroutine
def command(graph: Record, side: Record, foe: Record, tick: int) -> None:
    """Keep running tasks up to date, and give the other forces the script's goals."""
    if side.leader == NONE:
        return
    if side.informed:
        odds = side.edge * side.army / (foe.army + 1)
        wanted = wants_to_attack(side.attacking != 0, odds, side.set_out_odds, side.turn_back_odds)
        side.attacking = side.may_attack and wanted
    leader = side.forces[side.leader]
    if side.target == NONE or foe.sites[side.target].standing == 0:
        side.target = nearest_site(graph, leader, foe)
    raider, raid_value = _worst_raid(side, foe)
    is_small = raider == NONE or is_small_raid(side, raid_value, side.army)
    if raider == NONE or not is_small:
        side.guard = NONE
    elif side.guard == NONE or side.forces[side.guard].value == 0:
        side.guard = _detach(graph, side, foe.forces[raider], guards_value(side, raid_value), tick)
    for i in range(side.count):
        force = side.forces[i]
        if force.task.yields and (i == side.guard or not is_small):
            release(force)
        if not is_mobile(force) or _is_busy(force, foe, tick):
            continue
        if i == side.guard or (
            not is_small and not _trades(graph, side, foe, force, raider, raid_value)
        ):
            head_for(force, foe.forces[raider])
        elif joins_leader(side, force.value, leader.value) and (
            side.attacking or tick < leader.task.until
        ):
            head_for(force, leader)
        elif side.attacking and side.target != NONE:
            head_for(force, foe.sites[side.target])
        else:
            head_for(force, side.post)
    _merge(side, foe, tick)


@subroutine
def nearest_site(graph: Record, force: Record, foe: Record) -> int:
    best, best_px = NONE, NO_WAY_PX + flies(force)
    for i in range(foe.site_count):
        walk_px = graph.walk_px[force.node, foe.sites[i].node]
        if foe.sites[i].standing > 0 and walk_px < best_px:
            best, best_px = i, walk_px
    return best


@subroutine
def release(force: Record) -> None:
    task = force.task
    task.until = task.start = task.yields = task.recalls = 0
    task.silences = 0.0
    task.via = task.site = task.quarry = force.hop = NONE


@subroutine
def _is_busy(force: Record, foe: Record, tick: int) -> bool:
    task = force.task
    if task.until == 0:
        return False
    razed = task.site != NONE and foe.sites[task.site].standing == 0
    if tick >= task.until or razed or (task.quarry != NONE and foe.forces[task.quarry].value == 0):
        release(force)
        return False
    if task.quarry != NONE:
        head_for(force, foe.forces[task.quarry])
    return True


@subroutine
def _worst_raid(side: Record, foe: Record) -> tuple[int, float]:
    """The largest hostile force at one of the side's sites, and the value of all those with it."""
    raider, most = NONE, 0.0
    for j in range(foe.count):
        force = foe.forces[j]
        if force.value > most and force.speed > 0 and not force.airborne:
            for i in range(side.site_count):
                if is_near(force, side.sites[i], side.watch_px) and side.sites[i].standing > 0:
                    raider, most = j, force.value
    value = 0.0
    for j in range(foe.count if raider != NONE else 0):
        if foe.forces[j].speed > 0 and is_near(foe.forces[j], foe.forces[raider], RAID_PX):
            value += foe.forces[j].value
    return raider, value


@subroutine
def _trades(
    graph: Record, side: Record, foe: Record, force: Record, raider: int, raid_value: float
) -> bool:
    """Whether a force that is nearly at its target ignores a raid."""
    if not side.attacking or side.target == NONE:
        return False
    onward_px = graph.walk_px[force.node, foe.sites[side.target].node]
    back_px = graph.walk_px[force.node, foe.forces[raider].node]
    if side.stubborn:
        return onward_px < back_px
    return ignores_raid(side, force.value, raid_value, onward_px, back_px)


@subroutine
def _detach(graph: Record, side: Record, raider: Record, wanted_value: float, tick: int) -> int:
    """The nearest idle force, or a part of it, as a guard."""
    best, best_px = NONE, NO_WAY_PX
    for i in range(side.count):
        force = side.forces[i]
        walk_px = graph.walk_px[force.node, raider.node]
        enough = force.value > wanted_value / 2
        if force.speed > 0 and enough and not force.task.by_air and walk_px < best_px:
            best, best_px = i, walk_px
    if best == NONE:
        return NONE
    force = side.forces[best]
    share = wanted_value / force.value
    if share > 0.7:
        return best
    guard = enlist(side, force.troops, share, force, force.speed)
    if guard != NONE:
        side.forces[guard].detects = force.detects
        keep_share(force, 1 - share, 1 - share, 1 - share)
    return guard


@subroutine
def _merge(side: Record, foe: Record, tick: int) -> None:
    """The forces that stand with the leader and share its purpose become part of it."""
    leader = side.forces[side.leader]
    for i in range(side.count):
        force = side.forces[i]
        task = force.task
        if i == side.leader or i == side.guard or side.guard == side.leader:
            continue
        if not is_near(force, leader, _MERGE_PX) or not is_mobile(force) or task.by_air:
            continue
        alike = task.via == leader.task.via and task.start == leader.task.start
        alike &= is_near(task, leader.task, 1.0)
        if flies(force) == flies(leader) and (alike or is_near(task, leader, 1.0)):
            add_troops(leader.troops, force.troops, 1.0)
            leader.value, force.value = leader.value + force.value, 0.0
            leader.task.silences += task.silences
            leader.detects |= force.detects
            for j in range(foe.count):
                if foe.forces[j].task.quarry == i:
                    foe.forces[j].task.quarry = side.leader
