import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.economy import Place, Rule
from bot.rules import TILE_PX, UnitType
from bot.strategy import Catalog, read_documents
from tests.agent.games import COVE, own_map
from tests.economy.town import LADDER, WALL, Town
from tests.shared import needs_shared, shared_map

PLACES = Catalog(read_documents("")).places
KINDS = [UnitType.PYLON] * 3 + [UnitType.GATEWAY] * 3
KINDS += [UnitType.FORGE, UnitType.PHOTON_CANNON, UnitType.ROBOTICS_FACILITY, UnitType.STARGATE]


def crowd(town, seed, count):
    """Many buildings in the tightest places, some of them only planned when the next is placed."""
    luck = random.Random(seed)
    places = [None, WALL, WALL, *(PLACES[name] for name in ("main", "ramp", "front", "minerals"))]
    town.build(UnitType.PYLON, WALL)
    for _ in range(count):
        place = luck.choice(places)
        base = town.home.natural if place is PLACES["minerals"] and luck.random() < 0.5 else None
        town.build(luck.choice(KINDS), place, base, planned=luck.random() < 0.2)
    assert len(town.built) > count / 2


@settings(max_examples=10)
@given(st.integers(0, 9999))
def test_nothing_is_sealed_in_or_blocked(seed):
    town = Town(COVE) if seed % 2 else Town(own_map("crossroads"), seed // 2)
    crowd(town, seed, 60)
    town.check()


@needs_shared
@pytest.mark.parametrize("name", LADDER)
def test_nothing_is_sealed_in_or_blocked_on_ladder_maps(name):
    town = Town(shared_map(name), LADDER.index(name))
    crowd(town, name, 60)
    town.check()


def test_the_flood_notices_a_blocked_ramp():
    town = Town(own_map("duel"))
    town.built.append((UnitType.GATEWAY, town.home.ramp.center_px))
    with pytest.raises(AssertionError, match="sealed"):
        town.check()


def test_hard_rules_hold_and_weights_choose_among_the_rest():
    town = Town(own_map("duel"))
    ramp = town.home.ramp.center_px
    ring = (Rule("in", "main"), Rule("beyond", "ramp", 8), Rule("within", "ramp", 14))
    near, far = (
        town.build(UnitType.PYLON, Place(kind, (*ring, Rule(kind, "ramp", 1))))
        for kind in ("near", "far")
    )
    assert math.dist(near, ramp) / TILE_PX == pytest.approx(8, abs=1.5)
    assert math.dist(far, ramp) / TILE_PX == pytest.approx(14, abs=1.5)
    assert {town.world.terrain.area_at(at) for at in (near, far)} == {town.home.main.area}


def test_a_building_needs_power_and_a_cannon_waits_for_its_place():
    town = Town(own_map("duel"))
    assert town.build(UnitType.GATEWAY) is None and town.placement.lacks_room
    pylon = town.build(UnitType.PYLON)
    natural = Place("natural", (Rule("in", "natural"),))
    assert town.build(UnitType.PHOTON_CANNON, natural) is None
    assert math.dist(town.build(UnitType.GATEWAY, natural), pylon) < 8 * TILE_PX


def test_cannons_cover_the_mineral_line():
    town = Town(own_map("duel"))
    natural = town.home.natural
    town.build(UnitType.PYLON, PLACES["minerals"], natural)
    cannon = town.build(UnitType.PHOTON_CANNON, PLACES["minerals"], natural)
    assert math.dist(cannon, town.world.mineral_line_px(natural)) < 7 * TILE_PX
