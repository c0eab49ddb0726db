"""One possible world: a draw of all that we cannot see of the enemy."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from bot.assessment.chance import FEATURES
from bot.runtime.kernels import subroutine
from bot.tactics.search.marching import head_for
from bot.tactics.search.rollout import nearest_site
from bot.tactics.search.state import (
    MAX_NODES,
    NONE,
    TICKS,
    TROOPS,
    Record,
    enlist,
    record,
    records_of,
)

MIXES = 4
_SIZE_SPREAD = 0.4
_MARCHING_SIZE_SPREAD = 0.2  # a small army would not set out
_HIGH_CHANCE = 0.4
_INCOME_SPREAD = 0.25
_BOLDNESS_SPREAD = 0.35
_FORM_SPREAD = 0.18
_PACE_SPREAD = 0.12
_STUBBORN_CHANCE = 0.45
_RAIDING_CHANCE = 0.7
_LURKING_TICKS = 10
_ALERT_CHANCE = 0.35

HIDDEN = record("speed", troops=TROOPS, odds=(np.float64, (MAX_NODES,)))
"""Troops whose place is unknown. `odds` are the cumulative chances of the nodes."""
BELIEF = record(
    "unseen_value high_value upgrade_gain storm_gain detection_chance marching_chance",
    "seed dice",
    weights=(np.float64, (len(FEATURES),)),
    lost=HIDDEN,
    mixes=(HIDDEN, (MIXES,)),
)
"""`lost` are the soldiers that we have seen and lost track of. Each of `mixes` is one resource's
worth of what it may have made unseen: `unseen_value` as a rule, `high_value` at the worst.
The gains are the most that unseen upgrades and storms add to its damage.
`marching_chance` is that it sets out with the latter, and goes on until it meets our army.
`weights` are those of the chance of winning.
"""
Beliefs = Annotated[NDArray[np.void], records_of(BELIEF)]


@subroutine
def sample(graph: Record, belief: Record, ours: Record, theirs: Record, world: int) -> bool:
    """Add the unseen to their side. Says whether this enemy sees through our plan."""
    belief.dice = (belief.seed * 7919 + world * 104_729 + 1) & 0xFFFF_FFFF
    marches = _uniform(belief) < belief.marching_chance
    is_high = marches or _uniform(belief) < _HIGH_CHANCE
    value = belief.high_value if is_high else belief.unseen_value
    if marches:
        theirs.attacking, theirs.informed = True, False
    mix = belief.mixes[int(_uniform(belief) * MIXES)]
    value *= _spread(belief, _MARCHING_SIZE_SPREAD if marches else _SIZE_SPREAD)
    _appear(graph, belief, ours, theirs, mix, value)
    _appear(graph, belief, ours, theirs, belief.lost, 1.0)
    gain = (1 + belief.upgrade_gain * _uniform(belief)) * (1 + belief.storm_gain * _uniform(belief))
    detects = _uniform(belief) < belief.detection_chance
    for i in range(theirs.count):
        if theirs.forces[i].speed > 0:
            theirs.forces[i].detects |= detects
    _shake(belief, theirs, gain)
    _shake(belief, ours, 1.0)
    theirs.watch_px *= 1 + _uniform(belief)
    theirs.income_share *= _spread(belief, _INCOME_SPREAD)
    theirs.edge *= _spread(belief, _BOLDNESS_SPREAD)
    theirs.target, theirs.stubborn = NONE, _uniform(belief) < _STUBBORN_CHANCE
    return _uniform(belief) < _ALERT_CHANCE


@subroutine
def _shake(belief: Record, side: Record, gain: float) -> None:
    """Vary how well a side fights and how fast it moves, so that no plan rests on a hair."""
    side.form = gain * _spread(belief, _FORM_SPREAD)
    pace = _spread(belief, _PACE_SPREAD)
    for i in range(side.count):
        side.forces[i].speed *= pace


@subroutine
def _appear(
    graph: Record, belief: Record, ours: Record, theirs: Record, hidden: Record, times: float
) -> None:
    """A force that turns up on our half of the map has most likely come to raid."""
    node, raids = _place(graph, belief, hidden), _uniform(belief) < _RAIDING_CHANCE
    index = enlist(theirs, hidden.troops, times, node, hidden.speed)
    if index == NONE or not raids:
        return
    force, walk_px = theirs.forces[index], graph.walk_px[node.node]
    site = nearest_site(graph, force, ours)
    if site != NONE and walk_px[ours.sites[site].node] < walk_px[theirs.sites[theirs.home].node]:
        head_for(force, ours.sites[site])
        force.task.site, force.task.until = site, TICKS
        force.task.start = int(_uniform(belief) * _LURKING_TICKS)


@subroutine
def _place(graph: Record, belief: Record, hidden: Record) -> Record:
    draw, node = _uniform(belief), 0
    while node < graph.count - 1 and hidden.odds[node] <= draw:
        node += 1
    return graph.nodes[node]


@subroutine
def _uniform(belief: Record) -> float:
    """A counter through a 32-bit hash, so that a world is the same whenever it is drawn."""
    belief.dice = bits = (belief.dice + 0x9E37_79B9) & 0xFFFF_FFFF
    bits = ((bits ^ bits >> 16) * 0x21F0_AAAD) & 0xFFFF_FFFF
    bits = ((bits ^ bits >> 15) * 0x735A_2D97) & 0xFFFF_FFFF
    return (bits ^ bits >> 15) / 2.0**32


@subroutine
def _spread(belief: Record, deviation: float) -> float:
    """A factor around 1 whose logarithm is roughly normal."""
    return math.exp((_uniform(belief) + _uniform(belief) - 1) * 2.45 * deviation)
