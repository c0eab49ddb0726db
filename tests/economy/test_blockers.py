"""Who is in a building's way."""

import pytest

from bot.economy.blockers import inside
from bot.rules import UnitType
from bot.world import Units


@pytest.mark.parametrize(
    ("offset", "is_inside"),
    [((0, 0), True), ((-61, -41), True), ((67, 51), True), ((68, 0), False), ((-40, 52), False)],
)
def test_a_builder_is_inside_a_factory_as_far_as_its_corners(offset, is_inside):
    both = Units.blank(2)
    both.rows["type"] = UnitType.FACTORY, UnitType.SCV
    both.rows["x"], both.rows["y"] = (400, 400 + offset[0]), (400, 400 + offset[1])
    assert bool(inside(both.of(UnitType.SCV), both[0])) == is_inside
