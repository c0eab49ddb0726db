"""Battles in a playout: the coarse fight model, with ground, flanks and retreats."""

import math

from bot.assessment.attrition import (
    AIR_DPF,
    CLOAKED,
    COLUMNS,
    FLYING,
    LAYERS,
    OPEN_PX,
    WALKING,
    choke_front_px,
    dwindled,
    kill_shares,
    suffer,
    value_share,
)
from bot.runtime.kernels import subroutine
from bot.tactics.search.graph import FLANK_COSINE
from bot.tactics.search.marching import flies
from bot.tactics.search.state import (
    NONE,
    TICK_FRAMES,
    Record,
    add_troops,
    apart_px,
    is_near,
    keep_share,
    revalue,
)

CONTACT_PX = 400.0
TOWER_CONTACT_PX = 320.0
_CLIFF_DETOUR_PX = 500.0
_UPHILL_SHARE = 0.75
_ASSAULT_SHARE = 0.62
"""An attacker comes in a column at an army that waits in an arc. Set by games on OpenBW."""
_POSITION_PX = 512.0
_MOST_SILENCED = 0.45
_PARTING_SHARE = 0.35  # of a tick's damage is dealt to a side that runs
_TOLL_SHARE = 0.5  # and to one that comes upon a standing enemy and thinks better of it
_FLANK_SHARE = 0.2
_FLANKING_FRONT = 1.6
_FLANKED_DAMAGE = 1.1
_MINGLED_PX = 128.0
_FLAK_PX = 300.0
_FLAK_SHARE = 0.5
_DEFENDING_PX = 320.0
# A side fights while the enemy's losses, as a share of its army, are at least this times its own.
_NERVE, _DEFENDING_NERVE = 0.9, 0.4


@subroutine
def clash(graph: Record, ours: Record, theirs: Record) -> None:
    """One tick of every battle. A battle is a group of forces joined by their contacts."""
    waiting = 0
    for j in range(theirs.count):
        theirs.forces[j].halted = theirs.forces[j].flees = False
    for i in range(ours.count):
        force = ours.forces[i]
        force.halted = force.flees = force.foes = 0
        if force.value > 0:
            for j in range(theirs.count):
                foe = theirs.forces[j]
                if is_near(force, foe, CONTACT_PX) and foe.value > 0 and _meet(graph, force, foe):
                    force.foes |= 1 << j
                    waiting |= 1 << i
    for first in range(ours.count):
        if waiting >> first & 1:
            friends, foes, before = 0, ours.forces[first].foes, 0
            while foes != before:
                before = foes
                for i in range(first, ours.count):
                    if ours.forces[i].foes & foes:
                        friends, foes = friends | 1 << i, foes | ours.forces[i].foes
            waiting &= ~friends
            _fight(graph, ours, friends, theirs, foes)


@subroutine
def _meet(graph: Record, force: Record, foe: Record) -> bool:
    """Whether two forces that are near each other fight. A transport only takes fire."""
    if force.airborne:
        if is_near(force, foe, _FLAK_PX):
            air_dpf = foe.troops[WALKING, AIR_DPF] + foe.troops[FLYING, AIR_DPF]
            left = max(1 - air_dpf * _FLAK_SHARE * TICK_FRAMES / force.hull, 0.0)
            keep_share(force, left, left, left)
            force.hull = force.hull * left + 1
        return False
    towers = (force.speed == 0) + (foe.speed == 0)
    if towers == 2 or (towers and not is_near(force, foe, TOWER_CONTACT_PX)):
        return False
    straight_px = apart_px(graph.nodes[force.node], graph.nodes[foe.node])
    over_cliff = graph.walk_px[force.node, foe.node] > straight_px + _CLIFF_DETOUR_PX
    return not over_cliff or flies(force) or flies(foe)


@subroutine
def _fight(graph: Record, ours: Record, friends: int, theirs: Record, foes: int) -> None:
    a, b = ours.tally, theirs.tally
    _count_up(ours, friends)
    _count_up(theirs, foes)
    if a.value == 0 or b.value == 0:
        return
    width_px, climb = _ground_between(graph, ours.forces[a.leader], theirs.forces[b.leader])
    we_flank, we_surround = _envelops(ours, friends, b)
    they_flank, they_surround = _envelops(theirs, foes, a)
    we_wait, they_wait = _is_in_position(ours), _is_in_position(theirs)
    our_share = _aim_share(climb > 0, they_wait and not we_wait, we_flank)
    their_share = _aim_share(climb < 0, we_wait and not they_wait, they_flank)
    foe = theirs.forces[b.leader]
    dearness = graph.nodes[foe.node].dearness
    their_share *= 1 - foe.dug_in * min(a.silences / b.value, _MOST_SILENCED)
    _aim(a, b, _front_px(a, width_px, we_flank), our_share * ours.form / dearness)
    _aim(b, a, _front_px(b, width_px, they_flank), their_share * theirs.form * dearness)
    if a.loss + b.loss == 0:
        return
    we_stay, they_stay = _stays(ours, a, b, they_surround), _stays(theirs, b, a, we_surround)
    if min(a.mobile_value, b.mobile_value) > 0.3 * max(ours.army, theirs.army):
        ours.informed = theirs.informed = True
    share = 1.0
    if not (we_stay and they_stay):
        share = _PARTING_SHARE if (a.advances if we_stay else b.advances) else 0.0
    _withstand(ours, friends, b, we_stay, they_stay, share)
    _withstand(theirs, foes, a, they_stay, we_stay, share)
    if not (we_stay or b.advances):
        _walk_away(graph, ours, friends, theirs.forces[b.leader])
    if not (they_stay or a.advances):
        _walk_away(graph, theirs, foes, ours.forces[a.leader])


@subroutine
def _count_up(side: Record, members: int) -> None:
    """Sum the forces in a bit set into the side's tally."""
    tally, most = side.tally, 0.0
    tally.value = tally.mobile_value = tally.x = tally.y = tally.silences = 0.0
    tally.detects = tally.advances = False
    for layer in range(LAYERS):
        for column in range(COLUMNS):
            tally.troops[layer, column] = 0.0
    for i in range(side.count):
        if members >> i & 1:
            force = side.forces[i]
            add_troops(tally.troops, force.troops, 1.0)
            tally.value += force.value
            tally.mobile_value += force.value * (force.speed > 0)
            tally.x += force.from_x * force.value
            tally.y += force.from_y * force.value
            tally.silences += force.task.silences
            tally.detects |= force.detects
            if force.value > most:
                most, tally.leader = force.value, i
                tally.advances = force.speed > 0 and not force.arrived
    tally.x, tally.y = tally.x / tally.value, tally.y / tally.value


@subroutine
def _aim(shooters: Record, targets: Record, front_px: float, share: float) -> None:
    """Fill in the shares of the targets' layers, and of their value, that one tick would kill."""
    losses = targets.losses
    shares = kill_shares(shooters.troops, targets.troops, shooters.detects != 0, front_px, share)
    losses[WALKING], losses[FLYING], losses[CLOAKED] = shares
    targets.loss = value_share(targets.troops, losses)


@subroutine
def _ground_between(graph: Record, force: Record, foe: Record) -> tuple[float, int]:
    """The narrowest gap between two forces, and how much higher the second stands."""
    node, width_px = force.node, graph.nodes[foe.node].width_px
    if flies(force) or flies(foe):
        return float(OPEN_PX), 0
    while node != foe.node:
        if is_near(graph.nodes[node], foe, CONTACT_PX):
            width_px = min(width_px, graph.nodes[node].width_px)
        node = graph.hop[node, foe.node]
    if not is_near(graph.nodes[foe.node], foe, CONTACT_PX):
        width_px = OPEN_PX
    return width_px, graph.nodes[foe.node].height - graph.nodes[force.node].height


@subroutine
def _front_px(tally: Record, width_px: float, flanks: bool) -> float:
    if flanks:
        return _FLANKING_FRONT * OPEN_PX
    return choke_front_px(width_px) if tally.advances else float(OPEN_PX)


@subroutine
def _is_in_position(side: Record) -> bool:
    """Whether the forces in a battle stand where they were told to wait, or are dug in."""
    task = side.forces[side.tally.leader].task
    if side.forces[side.tally.leader].dug_in:
        return True
    post = task if task.yields else side.post
    return side.tally.mobile_value > 0 and is_near(side.tally, post, _POSITION_PX)


@subroutine
def _aim_share(uphill: bool, assaults: bool, flanks: bool) -> float:
    if flanks:
        return _FLANKED_DAMAGE
    return (_UPHILL_SHARE if uphill else 1.0) * (_ASSAULT_SHARE if assaults else 1.0)


@subroutine
def _envelops(side: Record, members: int, enemy: Record) -> tuple[bool, bool]:
    """Whether a fair part of these forces comes at the enemy's flank, and whether at its back."""
    leader, beside, behind = side.forces[side.tally.leader], 0.0, 0.0
    x, y = leader.from_x - enemy.x, leader.from_y - enemy.y
    for i in range(side.count if leader.speed > 0 else 0):
        force = side.forces[i]
        if members >> i & 1 and force.speed > 0 and i != side.tally.leader:
            dx, dy = force.from_x - enemy.x, force.from_y - enemy.y
            lengths = math.sqrt((x * x + y * y) * (dx * dx + dy * dy))
            if lengths > _MINGLED_PX**2:
                beside += force.value * (x * dx + y * dy < FLANK_COSINE * lengths)
                behind += force.value * (x * dx + y * dy < -FLANK_COSINE * lengths)
    enough = _FLANK_SHARE * side.tally.value
    return beside > enough, behind > enough


@subroutine
def _stays(side: Record, tally: Record, enemy: Record, surrounded: bool) -> bool:
    """The unit boss's verdict on a fight."""
    if tally.mobile_value == 0 or surrounded or is_near(tally, side.sites[side.home], 224.0):
        return True
    nerve = _NERVE
    for i in range(side.site_count):
        if side.sites[i].standing > 0 and is_near(tally, side.sites[i], _DEFENDING_PX):
            nerve = _DEFENDING_NERVE
    return enemy.loss >= nerve * tally.loss


@subroutine
def _withstand(
    side: Record, members: int, enemy: Record, stays: bool, enemy_stays: bool, share: float
) -> None:
    for i in range(side.count):
        if members >> i & 1:
            force = side.forces[i]
            toll = _TOLL_SHARE * (force.moved and not stays)
            exposure = max(share, toll) * (1.0 if enemy_stays else 0.5)
            if force.speed == 0 and enemy_stays:
                exposure = 1.0  # towers are left behind
            suffer(force.troops, side.tally.losses, exposure * dwindled(enemy.loss * exposure))
            revalue(force)
            force.halted = enemy_stays and enemy.value > 0.1 * side.tally.value
            force.flees = not stays and (enemy.advances or force.task.by_air) and force.speed > 0
            if force.moved and force.halted:  # the two met part of the way through the tick
                force.x, force.y = _meeting_place(force, enemy)


@subroutine
def _walk_away(graph: Record, side: Record, members: int, enemy: Record) -> None:
    """Of the forces that decline a fight, those whose way leads from the enemy go on."""
    for i in range(side.count):
        force = side.forces[i]
        goal = force.task.node if force.task.via == NONE else force.task.via
        ahead = graph.nodes[graph.hop[force.node, goal]]
        leads_away = apart_px(force, ahead) + _MINGLED_PX < apart_px(enemy, ahead)
        if members >> i & 1 and leads_away and force.node != goal:
            force.halted = False


@subroutine
def _meeting_place(force: Record, enemy: Record) -> tuple[float, float]:
    share = 0.6 if enemy.advances else 0.9
    return (
        force.from_x + (force.x - force.from_x) * share,
        force.from_y + (force.y - force.from_y) * share,
    )
