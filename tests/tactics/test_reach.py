"""Finding and reaching an enemy beyond water or neutrals, and keeping an eye on it."""

import math
from dataclasses import replace

import pytest

from bot.orders import AttackArea, AttackUnits, Drop, Scout
from bot.rules import UnitType
from bot.tactics.plans import Aim
from bot.tactics.squads import Role
from tests.shared import needs_shared, shared_map
from tests.staging import block, enemy, own
from tests.tactics.scenes import (
    ATTACK,
    OUR_EXPANSION,
    THEIR_EXPANSION,
    THEIR_MAIN,
    Table,
    base,
    mains,
    move,
    two_doors,
)


def islands():
    game_map = two_doors()
    walkable = game_map.walkable.copy()
    walkable[240:272] = False
    return replace(game_map, name="islands", walkable=walkable)


def scripted(*cast, frame=6000, **options):
    table = Table(*cast, boss="scripted", settings=["assessment.unseen_weight=0"], **options)
    table.frame = frame
    table.think(64)
    return table


def vital_needs(table):
    return {need.what for need in table.tactics.needs if need.is_vital}


def test_transports_are_asked_for_only_where_there_is_no_way_on_foot():
    army = block(own, "dragoon", 8, 900, 1500)
    assert vital_needs(scripted(mains(), army, game_map=islands())) == {UnitType.SHUTTLE}
    assert not scripted(mains(), block(own, "dragoon", 8, 900, 1500)).tactics.needs


def test_the_army_is_ferried_a_load_at_a_time_and_attacks_once_it_has_landed():
    army, shuttles = block(own, "dragoon", 8, 900, 1500), block(own, "shuttle", 2, 800, 1400)
    table = scripted(mains(), army, shuttles, game_map=islands())
    assert table.aims() == [Aim.FERRY] * 2
    riders = [unit for unit in army if unit.id in table.detached().id]
    order = table.order_of(riders[0])
    assert len(riders) == 4 and isinstance(order, Drop) and order.ferry and order.goal_px[0] > 2200
    move([*riders, *shuttles], 2400, 0)
    table.think(64)
    assert isinstance(table.order_of(riders[0]), AttackArea)
    assert table.order_of(riders[0]).goal_px == THEIR_MAIN
    assert table.aims() == [Aim.FERRY] * 2 and len(table.detached().on_ground) == 4


@needs_shared
def test_flyers_look_for_an_enemy_that_no_worker_can_walk_to():
    table = Table(
        game_map=shared_map("sparkle"), boss="scripted", stance=replace(ATTACK, scout=True)
    )
    table.visible[:] = False
    table.frame, (x, y) = 6000, table.world.home.center_px
    table.add(base(own, (x, y)))
    table.think(64)
    assert vital_needs(table) == {UnitType.OBSERVER, UnitType.SHUTTLE}
    assert not table.tactics.squads.with_role(Role.SCOUT)
    table.add([own("observer", x, y), own("shuttle", x, y)])
    table.think(32)
    goals = {squad.order.goal_px for squad in table.tactics.squads.with_role(Role.SCOUT)}
    assert len(goals) == 2 and goals < {start.center_px for start in table.agent.opponent.starts}


@needs_shared
def test_a_corridor_is_broken_through_the_eggs_in_the_way():
    table = Table(game_map=shared_map("plasma"), boss="scripted")
    x, y = table.world.home.center_px
    theirs = table.agent.opponent.starts[0].center_px
    army = block(own, "dragoon", 8, x + 100, y + 100)
    table.add([own("nexus", x, y), enemy("nexus", *theirs), *army])
    table.think(32)
    order = table.order_of(army[0])
    eggs = table.world.units(order.unit_ids)
    assert isinstance(order, AttackUnits) and 0 < len(eggs.of(UnitType.EGG)) == len(eggs) < 25


@pytest.mark.parametrize("observers", [1, 2])
def test_a_spare_detector_looks_at_the_bases_that_have_not_been_seen_for_long(observers):
    army = [*block(own, "dragoon", 4, 900, 1500), *block(own, "observer", observers, 900, 1400)]
    table = Table(mains(), army, boss="scripted")
    table.think(16)
    table.visible[:, 70:] = False
    table.frame += 10_000
    table.think(48)
    orders = [squad.order for squad in table.tactics.squads.with_role(Role.SCOUT)]
    assert len(orders) == observers - 1
    for order in orders:
        assert isinstance(order, Scout)
        assert min(math.dist(order.goal_px, at) for at in (OUR_EXPANSION, THEIR_EXPANSION)) < 200


@pytest.mark.parametrize(("cannons", "wanted"), [(0, True), (4, False)])
def test_a_grown_army_asks_for_a_transport_while_a_mineral_line_lies_open(cannons, wanted):
    towers = block(enemy, "photon_cannon", cannons, THEIR_MAIN[0] - 100, THEIR_MAIN[1])
    table = scripted(mains(), towers, block(own, "zealot", 42, 900, 1500))
    assert (UnitType.SHUTTLE in {need.what for need in table.tactics.needs}) == wanted
