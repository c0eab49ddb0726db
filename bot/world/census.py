"""Sorts the known units into the groups that `World` shows, and counts ours, in one pass."""

import enum

import numpy as np

from bot.rules import UnitType, races, units
from bot.runtime.arrays import IntGrid, Ints
from bot.runtime.kernels import kernel, subroutine
from bot.world.query import IS_BYPRODUCT, IS_SOLDIER
from bot.world.table import Rows, Side

LINGER_FRAMES = 480
"""How long an enemy that can move is assumed to stay where it was last seen."""
_STAYS_PUT = units.IS_BUILDING | units.type_mask(
    UnitType.SIEGED_TANK, UnitType.SPIDER_MINE, UnitType.LURKER
)


class Group(enum.IntEnum):
    OWN = 0
    WORKERS = 1
    ARMY = 2
    BUILDINGS = 3
    DEPOTS = 4
    REFINERIES = 5
    REMEMBERED_ENEMIES = 6
    ENEMIES = 7
    ENEMY_BUILDINGS = 8
    ENEMY_DEPOTS = 9
    NEUTRALS = 10


@kernel
def take_census(
    table: Rows, known: Ints, worker: int, frame: int, members: IntGrid, sizes: Ints
) -> None:
    """List the ids in each `Group`."""
    sizes[:] = 0
    for i in range(known[0]):
        unit = known[i + 1]
        row = table[unit]
        kind = row.type
        if row.side == Side.NEUTRAL.value:
            _add(members, sizes, Group.NEUTRALS.value, unit, True)
        elif row.side == Side.OWN.value:
            _add(members, sizes, Group.OWN.value, unit, True)
            _add(members, sizes, Group.WORKERS.value, unit, kind == worker and row.completed)
            _add(members, sizes, Group.ARMY.value, unit, IS_SOLDIER[kind] and row.completed)
            _add(members, sizes, Group.BUILDINGS.value, unit, units.IS_BUILDING[kind])
            _add(members, sizes, Group.DEPOTS.value, unit, units.IS_DEPOT[kind] and not row.flying)
            _add(members, sizes, Group.REFINERIES.value, unit, units.IS_REFINERY[kind])
        elif row.side == Side.ENEMY.value:
            _add(members, sizes, Group.REMEMBERED_ENEMIES.value, unit, True)
            is_fresh = row.last_seen > frame - LINGER_FRAMES or _STAYS_PUT[kind]
            if row.placed and is_fresh and not IS_BYPRODUCT[kind]:
                is_depot = units.IS_DEPOT[kind] and not row.flying
                _add(members, sizes, Group.ENEMIES.value, unit, True)
                _add(members, sizes, Group.ENEMY_BUILDINGS.value, unit, units.IS_BUILDING[kind])
                _add(members, sizes, Group.ENEMY_DEPOTS.value, unit, is_depot)


@subroutine
def _add(members: IntGrid, sizes: Ints, group: int, unit: int, belongs: bool) -> None:
    if belongs:
        members[group, sizes[group]] = unit
        sizes[group] += 1


@kernel
def count_forms(table: Rows, ids: Ints, finished: bool) -> Ints:
    """How many of these units count as each type, or only those that are ready."""
    counts = np.zeros(units.COUNT, np.int32)
    for unit in ids:
        row = table[unit]
        kind = races.USUAL_FORM[row.type]
        if row.completed or not finished:
            counts[kind] += 1
        if races.IS_EGG[kind] and not finished and row.build_type != UnitType.NONE.value:
            counts[row.build_type] += 2 if units.IS_PAIR[row.build_type] else 1
        while races.IS_MORPHED_BUILDING[kind]:
            kind = units.BUILDER[kind]
            counts[kind] += 1
    return counts
