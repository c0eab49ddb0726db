"""The scripted boss's basic duties."""

import math

from bot.orders import AttackArea, DefendArea, MoveSafely
from bot.tactics.squads import Role
from tests.staging import block, enemy, own
from tests.tactics.scenes import ATTACK, OUR_EXPANSION, THEIR_MAIN, WAIT, Table, base, mains


def scripted(*cast, stance=ATTACK):
    table = Table(mains(), *cast, boss="scripted", stance=stance)
    table.think(16)
    return table


def test_a_stronger_army_attacks():
    army = block(own, "dragoon", 12, 900, 1500)
    order = scripted(army, block(enemy, "marine", 6, 3500, 1500)).order_of(army[0])
    assert isinstance(order, AttackArea) and order.goal_px == THEIR_MAIN


def test_a_weaker_army_holds_its_post():
    army = block(own, "dragoon", 4, 900, 1500)
    table = scripted(army, block(enemy, "goliath", 12, 3400, 1500))
    order = table.order_of(army[0])
    assert isinstance(order, DefendArea) and order.goal_px == table.script.post.at_px


def test_nobody_attacks_until_strategy_allows_it():
    army = block(own, "dragoon", 12, 900, 1500)
    assert isinstance(scripted(army, stance=WAIT).order_of(army[0]), DefendArea)


def test_the_army_waits_for_an_observer_while_dark_templar_are_about():
    army = block(own, "dragoon", 12, 900, 1500)
    lurking = enemy("dark_templar", 3500, 1500, detected=False)
    assert isinstance(scripted(army, lurking).order_of(army[0]), DefendArea)
    assert isinstance(
        scripted(army, lurking, own("observer", 900, 1400)).order_of(army[0]), AttackArea
    )


def test_a_reinforcement_joins_the_army_and_an_observer_follows_it():
    army = block(own, "dragoon", 12, 2500, 1500)
    recruit, observer = own("zealot", 500, 1500), own("observer", 500, 500)
    table = scripted(army, recruit, observer)
    assert isinstance(table.order_of(observer), MoveSafely)
    for unit in (recruit, observer):
        assert table.order_of(unit).goal_px == table.squad_of(army[0]).center_px


def test_a_small_raid_draws_guards_and_the_attack_goes_on():
    army = block(own, "dragoon", 16, 1200, 1500, columns=4)
    table = scripted(army, base(own, OUR_EXPANSION), block(enemy, "vulture", 4, 480, 2700))
    (guards,) = table.tactics.squads.with_role(Role.GUARD)
    assert 300 < guards.units.value <= 3 * 300
    assert math.dist(guards.order.goal_px, OUR_EXPANSION) < 300
    assert isinstance(table.tactics.squads.with_role(Role.ARMY)[0].order, AttackArea)


def test_a_large_raid_calls_the_army_back():
    army = block(own, "dragoon", 12, 1500, 1500)
    order = scripted(army, block(enemy, "goliath", 8, 500, 1500)).order_of(army[0])
    assert isinstance(order, DefendArea) and order.goal_px[0] < 700
