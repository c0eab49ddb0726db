"""The game as a playout sees it: for each side, a few forces and the sites that they fight over.

A side is one record, so that kernels pass it as a pointer and a playout resets it with one copy.
"""

import math
from typing import Annotated, Any

import numpy as np
from numba import from_dtype, types
from numpy.typing import NDArray

from bot.assessment.attrition import COLUMNS, LAYERS, ROUND_FRAMES, VALUE, thin_out, total
from bot.runtime.kernels import subroutine
from bot.tactics import policy

TICK_FRAMES = ROUND_FRAMES
TICKS = 22
MAX_NODES = 192
MAX_FORCES = 19
MAX_SITES = 10
NONE = -1
WORKER_VALUE = 50
NOTHING_VALUE = 12.0
"""A force that is worth less than this is dead."""

TROOPS = (np.float64, (LAYERS, COLUMNS))


def record(floats: str = "", ints: str = "", **nested: Any) -> np.dtype[np.void]:
    """Every field is 8 bytes wide. Flags are ints."""
    fields: list[Any] = [(name, np.float64) for name in floats.split()]
    fields += [(name, np.int64) for name in ints.split()]
    return np.dtype(fields + list(nested.items()), align=True)


def records_of(dtype: np.dtype[np.void]) -> Any:
    return types.Array(from_dtype(dtype), 1, "C")


TASK = record("x y silences", "node via site quarry start until by_air yields recalls")
"""Go to (x, y), which is near `node`, by way of the node `via`, setting out on the tick `start`.

It ends on the tick `until`, or sooner with the hostile `site` razed or the force `quarry` dead.
A force whose task has ended follows the script. So does one that `yields`, if a raid needs it.
One that `recalls` brings the leading force when it arrives. One that `silences` takes that much of
a dug-in enemy out of its fights.
"""
FORCE = record(
    "value x y from_x from_y speed pace hull",
    "node hop arrived moved halted flees airborne detects dug_in foes",
    task=TASK,
    troops=TROOPS,
)
"""Units that move together, or towers. `node` is the nearest one, and `hop` the one ahead.

`hull` is the life of its transports. `foes` has a bit for each hostile force in contact.
"""
SITE = record("x y life standing workers safe_workers buildings", "node raided")
"""A base. `standing` is the share left of its buildings. They and its workers are in resources."""
TALLY = record(
    "value mobile_value x y silences loss", "leader detects advances",
    troops=TROOPS, losses=(np.float64, (LAYERS,)),
)  # fmt: skip
"""Scratch space: a side's part in one battle."""
SIDE = record(
    "army army_limit bank income_share spent quality edge form watch_px "
    + " ".join(policy.SETTINGS),
    "count site_count leader guard home attacking may_attack target informed stubborn",
    post=TASK,
    recruits=TROOPS,
    tally=TALLY,
    barriers=(np.float32, (MAX_NODES,)),
    sites=(SITE, (MAX_SITES,)),
    forces=(FORCE, (MAX_FORCES,)),
)
"""`recruits` are the troops that one resource buys. A side is `informed` once it has met the foe.

It has `spent` the cost of all that it has or has lost. Its `quality` turns the cost of its army
into strength, its `edge` turns the ratio of the armies' costs into the odds that it goes by, and
its `form` scales its damage. The tactics settings that the policy reads are fields here.

A `stubborn` one races an enemy that raids it. It answers an enemy within `watch_px` of a site.
`barriers` holds, by node, the life of a wall or of neutrals that stop this side's walkers.
"""

Record = Any
"""One record, whose fields kernels read as attributes."""
Sides = Annotated[NDArray[np.void], records_of(SIDE)]
OURS, THEIRS = 0, 1


@subroutine
def apart_px(a: Record, b: Record) -> float:
    return math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2)


@subroutine
def is_near(a: Record, b: Record, radius_px: float) -> bool:
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < radius_px * radius_px


@subroutine
def is_mobile(force: Record) -> bool:
    return force.value > 0 and force.speed > 0


@subroutine
def add_troops(troops: Any, more: Any, times: float) -> None:
    for layer in range(LAYERS):
        for column in range(COLUMNS):
            troops[layer, column] += more[layer, column] * times


@subroutine
def keep_share(force: Record, walking: float, flying: float, cloaked: float) -> None:
    """Scale each layer of a force."""
    thin_out(force.troops, walking, flying, cloaked)
    revalue(force)


@subroutine
def revalue(force: Record) -> None:
    value = total(force.troops, VALUE)
    force.value = value if value > NOTHING_VALUE else 0.0


@subroutine
def enlist(side: Record, troops: Any, times: float, at: Record, speed: float) -> int:
    """Add an idle force at a place. Returns its index, or NONE if it is empty or has no room."""
    value = total(troops, VALUE) * times
    if side.count == MAX_FORCES or value <= NOTHING_VALUE:
        return NONE
    force = side.forces[side.count]  # unused records are all zeros
    add_troops(force.troops, troops, times)
    force.value, force.speed, force.node = value, speed, at.node
    force.x = force.from_x = force.task.x = at.x
    force.y = force.from_y = force.task.y = at.y
    force.task.node, force.arrived = at.node, True
    force.task.via = force.task.site = force.task.quarry = force.hop = NONE
    side.count += 1
    return side.count - 1
