"""The records that hold a game, and what every kernel asks of them."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.bridge.observation import MAX_UNITS
from bot.rules import UnitOrder, units, upgrades
from bot.rules.formulas import edge_distance_px
from bot.runtime.arrays import array_of
from bot.runtime.kernels import subroutine

NOBODY = 2
"""The neutral player. The two sides are players 0 and 1."""
LATENCY_FRAMES = 3
CELL_PX = 16
"""Ground units find their way over cells of this size."""
MAX_CELLS = (512 + 2) ** 2  # the largest map, and a border
CACHED_ROUTES = 32
ARRIVED, FINISHED, DIED = 1, 2, 3
"""Signals, by which kernels hand rare events to Python."""


class Task(NamedTuple):
    """What a unit was told to do. `what` is the type to build, or the passenger to unload."""

    order: int
    target: int = -1
    x: int = 0
    y: int = 0
    what: int = -1


def _fields(dtype: Any, names: str) -> list[Any]:
    return [(name, dtype) for name in names.split()]


BODY = np.dtype(
    _fields("f8", "x y vx vy angle hp shields energy")
    + _fields("i8", "id kind owner resources carrying load ammo signal")
    + _fields("i8", "foe inside source user")  # unit ids or -1; a worker's resource, and its user
    + _fields("i8", "parent addon builder")  # likewise; a larva's hatchery, a building's SCV
    + _fields("i8", "making tech upgrade queue_length build_left work_left")
    + _fields("i8", "cooldown spell_cooldown pause harvest_left")  # timers, in frames
    + _fields("i8", "stasis stormed exposed shooting stim lifetime")
    + _fields("i8", "seen_by detected_by")  # a bit for each side
    + _fields(np.dtype(_fields("i8", " ".join(Task._fields))), "task promise")
    + _fields("i8", "promised_until replan walked")
    + _fields("f8", "to_x to_y way_x way_y mark_x mark_y")
    + _fields("?", "alive powered cloaked walking direct stalled")
    + _fields("?", "burrowed lifted cloaks")  # `cloaks` is by its own energy
    + _fields("?", "regrowing"),  # a building that morphs, and goes on with its old work
    align=True,
)
"""A unit. Its `promise` is a task still on its way, which latency compensation already shows."""

FACTS = np.dtype(
    [
        *_fields("i8", "frame count luck width_px height_px stride next_route"),
        ("live", "i8", MAX_UNITS),  # the first `count` are the ids of living units
        ("levels", "i4", (3, upgrades.COUNT)),
        *_fields(("i8", (2, 3)), "stock gathered"),  # by side, then GAS or MINERALS
        ("height", "u1", (256, 256)),
        ("visible", "u1", (2, 256, 256)),
        ("blocked", "u1", MAX_CELLS),
        ("frontier", "i4", MAX_CELLS),
        ("routes", "u2", (CACHED_ROUTES, MAX_CELLS)),
        *_fields(("i8", CACHED_ROUTES), "route_goal route_is_whole"),
    ],
    align=True,
)
"""All but the units, in one record, so that kernels pass a single pointer around."""
GAS, MINERALS = 1, 2  # as the protocol numbers a worker's cargo

MOVES = units.CAN_MOVE & (units.SPEED > 0)

Bodies = Annotated[NDArray[np.void], array_of(BODY)]
FactsArray = Annotated[NDArray[np.void], array_of(FACTS)]
Body = Any
Facts = Any


def order_mask(*orders: int) -> NDArray[np.bool_]:
    return np.isin(np.arange(len(UnitOrder)), orders)


@subroutine
def is_active(unit: Body) -> bool:
    return unit.owner != NOBODY and unit.build_left + unit.stasis == 0 and unit.inside < 0


@subroutine
def flies(unit: Body) -> bool:
    return units.IS_FLYER[unit.kind] or unit.lifted


@subroutine
def can_move(unit: Body) -> bool:
    return (MOVES[unit.kind] and not unit.burrowed) or unit.lifted


@subroutine
def gap_px(a: Body, b: Body) -> float:
    return edge_distance_px(a.kind, a.x, a.y, b.kind, b.x, b.y)


@subroutine
def rest(unit: Body) -> None:
    unit.task.order, unit.task.target, unit.task.what = UnitOrder.PLAYER_GUARD.value, -1, -1


@subroutine
def approach(unit: Body, other: Body) -> None:
    """Head for the nearest point that is clear of the other's box."""
    kind, margin = other.kind, CELL_PX // 2 + 1
    left, right = other.x - units.LEFT_PX[kind], other.x + units.RIGHT_PX[kind]
    top, bottom = other.y - units.UP_PX[kind], other.y + units.DOWN_PX[kind]
    unit.to_x = min(max(unit.x, left - margin), right + margin)
    unit.to_y = min(max(unit.y, top - margin), bottom + margin)
    unit.walking = True


@subroutine
def roll(facts: Facts, sides: int) -> int:
    facts.luck = (facts.luck * 1103515245 + 12345) & 0x7FFFFFFF
    return (facts.luck >> 16) % sides
