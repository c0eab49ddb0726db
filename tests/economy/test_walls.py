import numpy as np
import pytest

from bot.economy import Place, Rule, walls
from bot.economy.sites import center_px
from bot.rules import UnitType
from tests.agent.games import COVE
from tests.economy.town import LADDER, WALL, Town
from tests.shared import needs_shared, shared_map

BEHIND = Place("behind", (Rule("in", "natural"), Rule("near", "front", 1)))


def opening_px(town):
    """The sum of the gaps across the natural's choke, and the widest of them."""
    pieces = [*walls._cliffs(town.world, town.home.front), *(walls._box(*b) for b in town.built)]
    gaps = np.array([[walls._gap_px(a, b) for b in pieces] for a in pieces])
    return walls._opening(gaps, np.full(len(gaps), 9999))


def walled(game_map, start=0):
    town = Town(game_map, start)
    before, _ = opening_px(town)
    assert town.build(UnitType.PYLON, WALL) and town.build(UnitType.FORGE, WALL)
    town.build(UnitType.GATEWAY, WALL)  # the smallest naturals have no room for it
    return town, before


@pytest.mark.parametrize(
    ("upper", "lower", "high", "gap_px"),
    [(UnitType.FORGE, UnitType.GATEWAY, 2, 27), (UnitType.GATEWAY, UnitType.FORGE, 3, 15)],
)
def test_a_gateway_above_a_forge_stops_zerglings_and_the_reverse_does_not(
    upper, lower, high, gap_px
):
    boxes = [walls._box(k, center_px(k, (0, y))) for k, y in ((upper, 0), (lower, high))]
    assert walls._gap_px(*boxes) == gap_px
    assert (gap_px < walls.TIGHT_PX) == (upper == UnitType.GATEWAY)


def test_a_wall_narrows_the_choke_but_always_leaves_a_door():
    town, before = walled(COVE)
    assert opening_px(town)[0] < 0.7 * before
    for _ in range(4):
        town.build(UnitType.GATEWAY, WALL, planned=True)
    town.check()


@needs_shared
@pytest.mark.parametrize("name", LADDER)
def test_a_ladder_natural_takes_a_wall_and_a_cannon(name):
    town, before = walled(shared_map(name), 1)
    after, door_px = opening_px(town)
    assert after < 0.85 * before or before < 128
    assert door_px >= walls.DOOR_PX
    assert town.build(UnitType.PHOTON_CANNON, BEHIND)
    town.check()
