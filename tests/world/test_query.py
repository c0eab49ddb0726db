"""The compiled queries agree with plain Python over the same units."""

import math

from hypothesis import given
from hypothesis import strategies as st

from bot.rules import UnitType, units
from bot.world import Unit, Units

KINDS = [UnitType.MARINE, UnitType.ZEALOT, UnitType.OVERLORD]
coordinates = st.integers(0, 8191)
groups = st.lists(st.tuples(st.sampled_from(KINDS), coordinates, coordinates), max_size=12)


def group_of(rows):
    group = Units.blank(len(rows))
    for index, (kind, x, y) in enumerate(rows):
        group.type[index], group.x[index], group.y[index] = kind, x, y
        group.id[index], group.vx[index], group.placed[index] = index, -1.5, True
        group.air_dpf[index] = kind == UnitType.MARINE
    return group


@given(groups)
def test_a_unit_holds_the_fields_of_its_row(rows):
    group = group_of(rows)
    assert list(group) == [Unit._make(row) for row in group.rows.tolist()]
    assert not rows or group[-1] == list(group)[-1]


@given(groups, groups, st.integers(0, 6000))
def test_queries(rows, other_rows, radius_px):
    group, others = group_of(rows), group_of(other_rows)
    assert list(group.near((4000, 4000), radius_px)) == [
        unit for unit in group if math.dist(unit.at, (4000, 4000)) <= radius_px
    ]
    assert list(group.near_any(others, radius_px)) == [
        unit for unit in group if any(math.dist(unit.at, o.at) <= radius_px for o in others)
    ]
    assert list(group.armed) == list(group.of(UnitType.MARINE))
    assert group.value == sum(units.VALUE[unit.type] for unit in group)
    assert group.points.tolist() == [list(unit.at) for unit in group]
