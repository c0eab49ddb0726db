"""Lying in wait for an army that we have not seen, and what is believed of that army."""

import math

import numpy as np
import pytest

from bot.orders import AttackArea, DefendArea
from bot.rules import Race, UnitType
from bot.tactics.plans import Aim
from bot.tactics.posts import field_post
from bot.tactics.search.belief import marching_chance, unseen_mix
from tests.shared import dumps, needs_shared, shared_map
from tests.staging import Stage, block, enemy, own
from tests.tactics.scenes import OUR_MAIN, THEIR_MAIN, WAIT, Table, base, move


def mirror(unseen_value, **options):
    """Our army at its natural on a real map, and their main out of sight."""
    game_map = shared_map("fighting_spirit")
    stage = Stage(game_map=game_map, race=Race.PROTOSS)
    home = next(b for b in stage.world.terrain.bases if b.depot_tile == game_map.start_tiles[0])
    far = max(
        (b for b in stage.world.terrain.bases if b.is_start),
        key=lambda b: math.dist(b.center_px, home.center_px),
    )
    x, y = stage.world.terrain.natural_of(home).center_px
    army = [*block(own, "dragoon", 12, x - 50, y - 50, 4), *block(own, "reaver", 2, x, y + 70)]
    theirs = enemy("nexus", *far.center_px)
    ours = base(own, home.center_px, 20)
    table = Table(ours, theirs, army, game_map=game_map, race=Race.PROTOSS, **options)
    table.visible[:] = False
    table.think()
    table.agent.opponent.unseen_value = unseen_value
    return table, army


@needs_shared
def test_it_waits_outside_its_front_for_an_equal_army_and_then_gives_chase():
    table, army = mirror(2700)
    assert table.decide(5).army.aim is Aim.AMBUSH and table.outlook.attacking
    order = table.order_of(army[0])
    assert type(order) is DefendArea
    move(army, order.goal_px[0] - army[5].x, order.goal_px[1] - army[5].y)
    table.visible[:] = True
    table.add(block(enemy, "dragoon", 6, *order.facing_px))
    table.think(16)
    assert table.search.plan is None and type(table.order_of(army[0])) is AttackArea


@needs_shared
def test_it_does_not_wait_for_a_weak_army():
    table, _ = mirror(500)
    assert table.decide(5) is None and "lie in wait" in table.gains()


@needs_shared
def test_it_stays_inside_while_strategy_forbids_an_attack():
    table, _ = mirror(2700, stance=WAIT)
    assert table.decide(5) is None


@needs_shared
def test_it_stops_waiting_for_an_army_that_does_not_come():
    table, _ = mirror(2700)
    table.decide(5)
    table.frame += 3600
    table.decide(8)
    assert marching_chance(table.agent.opponent, table.search.waited_frames) < 0.1
    assert table.search.plan is None or table.search.plan.army.aim is not Aim.AMBUSH


@needs_shared
@pytest.mark.parametrize("dump", dumps("ladder"), ids=lambda path: path.name.split(".")[0])
def test_the_place_is_outside_our_front_and_faces_the_enemy(dump):
    game_map = shared_map(dump.name.split(".")[0])
    world = Stage(game_map=game_map).world
    theirs = next(b for b in world.terrain.bases if b.is_start and b is not world.home.main)
    at_px, facing_px, *_ = field_post(world, theirs)
    front_px = (world.home.front or world.home.ramp).center_px
    ways_px = [world.terrain.ground_distance_px(p, theirs.center_px) for p in (facing_px, at_px)]
    assert ways_px[0] < ways_px[1] < world.terrain.ground_distance_px(front_px, theirs.center_px)


@pytest.mark.parametrize(("race", "has_reavers"), [(Race.PROTOSS, True), (Race.TERRAN, False)])
def test_only_a_protoss_is_thought_to_hide_an_army_like_ours(race, has_reavers):
    table = Table(base(own, OUR_MAIN), block(own, "reaver", 3, 900, 1500), race=race)
    table.think()
    table.agent.opponent.unseen_value = 900
    mix = unseen_mix(table.world, table.agent.opponent)
    assert np.isclose(mix.sum(), 1) and (mix[UnitType.REAVER] > 0.5) == has_reavers


@pytest.mark.parametrize(("x", "is_left"), [(900, True), (3600, False)])
def test_an_army_that_does_not_defend_its_base_does_not_exist(x, is_left):
    table = Table(base(own, OUR_MAIN), base(enemy, THEIR_MAIN), block(own, "dragoon", 6, x, 1500))
    table.think()
    table.agent.opponent.unseen_value = 1000
    table.frame += 1500
    table.decide(1)
    assert (
        (table.agent.opponent.unseen_value > 600)
        if is_left
        else (table.agent.opponent.unseen_value < 200)
    )


@needs_shared
@pytest.mark.parametrize(("dragoons", "is_open"), [(2, True), (14, False)])
def test_the_field_is_no_post_while_their_army_stands_there(dragoons, is_open):
    table, _ = mirror(0)
    table.visible[:] = True
    table.add(block(enemy, "dragoon", dragoons, *table.outlook.field_post().facing_px))
    table.think()
    assert (table.outlook.field_post() is not None) == is_open
