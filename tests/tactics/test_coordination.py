"""Carrying out a given plan, and the routes that mind the enemy."""

import math
from unittest.mock import patch

import pytest

from bot.orders import AttackArea, DefendArea, Drop, Retreat, TakeFormation
from bot.tactics.plans import Aim, BattlePlan, Task
from bot.tactics.search.choice import Chooser, Weighed
from bot.tactics.search.options import BY_THE_SCRIPT
from bot.tactics.search.tree import Estimate
from tests.staging import block, enemy, own
from tests.tactics.scenes import MAIN_DOOR, THEIR_EXPANSION, THEIR_MAIN, Table, base, mains, move


def following(table, name):
    """Put one of the plans that the search weighs in force, whatever its value."""
    with patch.object(table.search, "follow"):
        table.decide(1)
    table.search.follow(next(plan for plan, _ in table.search.weighed if plan.name == name))
    table.think()
    return table


def nearest_px(order, start_px, point_px):
    return min(math.dist(step, point_px) for step in order.route.path(start_px))


def test_the_body_holds_until_the_wing_is_round_the_flank():
    army = block(own, "zealot", 18, 1300, 1500, columns=5)
    defenders = block(enemy, "goliath", 12, 2300, 1500)
    table = following(Table(mains(), army, defenders), "hold and flank their army")
    wing = [unit for unit in army if unit.id in table.detached().id]
    body = next(unit for unit in army if unit not in wing)
    assert len(wing) == 6 and type(table.order_of(body)) is TakeFormation
    x, y = table.order_of(wing[0]).goal_px
    assert y < 800
    move(wing, x - wing[2].x, y - wing[2].y)
    table.think(16)
    assert table.order_of(wing[0]).goal_px == table.order_of(body).goal_px != (x, y)
    for unit in defenders:
        table.kill(unit)
    table.think()
    assert table.search.plan is None and not table.detached()


def test_a_drop_waits_for_its_feint():
    army = block(own, "dragoon", 8, 2400, 1500)
    shuttle, reaver = own("shuttle", 3000, 2700), own("reaver", 3000, 2740)
    table = Table(mains(), base(enemy, THEIR_EXPANSION), army, shuttle, reaver)
    following(table, "feint, and drop on 121,85")
    assert table.order_of(army[0]).goal_px == THEIR_MAIN
    assert type(table.order_of(reaver)) is TakeFormation
    move(army, 1100, 0)
    table.think()
    assert isinstance(table.order_of(reaver), Drop)


def test_bombs_wait_for_the_army_to_stand_before_the_line_and_no_longer():
    army = block(own, "dragoon", 15, 700, 1500, columns=5)
    bombs = [own("shuttle", 2200, 1300), *block(own, "zealot", 4, 2200, 1340)]
    table = Table(mains(), army, bombs, block(enemy, "sieged_tank", 6, 3000, 1500, columns=2))
    following(table, "bomb their line")
    assert type(table.order_of(bombs[0])) is TakeFormation
    move(army, 1700, 0)
    table.think()
    assert isinstance(table.order_of(bombs[0]), Drop)


def test_a_transport_keeps_out_of_sight():
    shuttle, reaver = own("shuttle", 900, 1584), own("reaver", 900, 1620)
    watcher = enemy("supply_depot", 2600, 1584)
    table = following(Table(mains(), shuttle, reaver, watcher), "drop on 119,49")
    assert nearest_px(table.order_of(shuttle), (900, 1584), (2600, 1584)) > 8 * 32


def test_an_army_that_stays_home_still_meets_a_raid():
    army = block(own, "dragoon", 12, 1500, 1500)
    table = following(Table(mains(), army), "stay home")
    assert table.order_of(army[0]).goal_px == table.outlook.post.at_px
    table.add(block(enemy, "goliath", 6, 480, 1500))
    table.think()
    order = table.order_of(army[0])
    assert isinstance(order, DefendArea) and math.dist(order.goal_px, (480, 1540)) < 160


@pytest.mark.parametrize("ambushed", [False, True])
def test_a_reinforcement_goes_round_an_ambush(ambushed):
    army, recruit = block(own, "dragoon", 16, 3200, 1500, columns=4), own("zealot", 1100, 1584)
    ambush = block(enemy, "goliath", 4 * ambushed, MAIN_DOOR[0] - 200, MAIN_DOOR[1])
    table = Table(mains(), army, recruit, ambush)
    table.think(16)
    order = table.order_of(recruit)
    assert order.goal_px == table.squad_of(army[0]).center_px
    assert (nearest_px(order, (1100, 1584), MAIN_DOOR) > 300) == ambushed


def test_flyers_go_round_turrets():
    scouts = block(own, "scout", 6, 900, 1550)
    table = Table(mains(), scouts, block(enemy, "missile_turret", 4, 2500, 1550, spacing=64))
    table.think(32)
    order = table.order_of(scouts[0])
    assert isinstance(order, AttackArea) and order.goal_px == THEIR_MAIN
    assert nearest_px(order, (900, 1584), (2560, 1584)) > 8 * 32


def test_flyers_leave_when_their_way_back_is_closing():
    scouts = block(own, "scout", 6, 3600, 1550)
    table = Table(mains(), scouts)
    table.think(32)
    assert isinstance(table.order_of(scouts[0]), AttackArea)
    table.add([enemy("missile_turret", 2700, y) for y in range(32, 3072, 40)])
    table.think(16)
    assert isinstance(table.order_of(scouts[0]), Retreat)


ATTACK = BattlePlan("attack", Task(Aim.RAZE, THEIR_MAIN))
OTHER = BattlePlan("other", Task(Aim.RAZE, THEIR_EXPANSION))


def choices(*gains, error=1):
    """The plan in force after each decision, from the gains of two plans. The margin is 300."""
    chooser, current, chosen = Chooser(0.1), None, []
    for decision, pair in enumerate(gains):
        plans = zip((BY_THE_SCRIPT, ATTACK, OTHER), (0, *pair), strict=True)
        weighed = [Weighed(plan, Estimate(gain, error, 400)) for plan, gain in plans]
        chosen.append(current := chooser.choose(weighed, current, 3000, 48 * decision))
    return chosen


def test_a_small_gain_or_a_single_large_one_changes_nothing():
    assert not any(choices(*[(250, 0)] * 20))
    assert not any(choices((0, 0), (9000, 0), (0, 0), (0, 0)))


def test_a_lasting_gain_is_taken_unless_it_is_a_gamble():
    assert choices(*[(900, 0)] * 3)[-1] is ATTACK
    assert not any(choices(*[(900, 0)] * 10, error=120))


def test_two_plans_that_lead_by_turns_do_not_swap():
    chosen = choices(*[(1000, 800), (800, 1000)] * 10)
    assert len(set(chosen[2:])) == 1 and chosen[-1]


def test_a_plan_that_turns_bad_is_given_up_and_left_to_rest():
    chosen = choices(*[(900, 0)] * 3, *[(-3000, 0)] * 2, *[(3000, 0)] * 6)
    assert chosen[2] is ATTACK and not any(chosen[4:])
