"""The scripted boss's duties."""

import math

import pytest

from bot.orders import AttackArea, DefendArea, HoldLine, MoveSafely, TakeFormation
from bot.rules import UnitType
from bot.tactics.squads import Role
from bot.world import Stance
from bot.world.home import Door
from tests.staging import block, enemy, own
from tests.tactics.scenes import (
    ATTACK,
    OUR_EXPANSION,
    THEIR_EXPANSION,
    THEIR_MAIN,
    WAIT,
    Table,
    base,
    mains,
    move,
)


def scripted(*cast, stance=ATTACK):
    table = Table(mains(), *cast, boss="scripted", stance=stance)
    table.think(32)
    return table


def test_a_stronger_army_attacks():
    army = block(own, "dragoon", 12, 900, 1500)
    order = scripted(army, block(enemy, "marine", 6, 3500, 1500)).order_of(army[0])
    assert isinstance(order, AttackArea) and order.goal_px == THEIR_MAIN


def test_a_weaker_army_holds_its_post():
    army = block(own, "dragoon", 4, 900, 1500)
    table = scripted(army, block(enemy, "goliath", 12, 3400, 1500))
    order = table.order_of(army[0])
    assert isinstance(order, DefendArea) and order.goal_px == table.outlook.post.at_px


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


def guards_of(table):
    return table.tactics.squads.with_role(Role.GUARD)


def test_two_small_raids_each_get_their_own_guards():
    places = (480, 2700), (480, 1300)
    raids = [block(enemy, "vulture", 3, *place) for place in places]
    army = block(own, "dragoon", 16, 1200, 2000, columns=4)
    guards = guards_of(scripted(army, base(own, OUR_EXPANSION), *raids))
    for place in places:
        assert sum(s.value for s in guards if math.dist(s.order.goal_px, place) < 160) > 225


def test_a_flyer_in_a_raid_leaves_its_zerglings_guarded():
    raid = [*block(enemy, "zergling", 8, 480, 2700), enemy("mutalisk", 500, 2680)]
    army = [*block(own, "zealot", 16, 1200, 1500, columns=4), *block(own, "corsair", 3, 1200, 1400)]
    guards = guards_of(scripted(army, base(own, OUR_EXPANSION), raid))
    assert sum(squad.units.of(UnitType.ZEALOT).value for squad in guards) > 200
    assert any(squad.units.of(UnitType.CORSAIR) for squad in guards)


def tank_line(count, x=3200, y=1450):
    return block(enemy, "sieged_tank", count, x, y, columns=4, spacing=48)


def test_an_attack_at_156_supply_turns_back_from_long_odds():
    army = block(own, "dragoon", 12, 2200, 1500)
    table = scripted(army)
    table.stock = table.stock._replace(supply_used=2 * 190)
    table.think(32)
    assert table.outlook.attacking
    table.stock = table.stock._replace(supply_used=2 * 156)
    table.add(tank_line(24))
    table.think(56)
    assert isinstance(table.order_of(army[0]), DefendArea)


def test_a_maxed_army_keeps_out_of_a_tank_line_until_it_has_waited_long():
    army = block(own, "dragoon", 20, 900, 1500)
    table = Table(
        mains(), army, tank_line(16), boss="scripted", settings=["assessment.unseen_weight=0"]
    )
    table.stock = table.stock._replace(supply_used=400)
    table.think(56)
    assert not table.outlook.attacking
    table.frame += 12_000
    table.think(56)
    assert table.outlook.attacking and table.order_of(army[0]).boldness > 0


def test_the_army_goes_for_the_base_that_the_tanks_are_away_from():
    army = block(own, "dragoon", 20, 2400, 2200)
    table = scripted(army, base(enemy, THEIR_EXPANSION), tank_line(8, 3500, 1200))
    table.think(48)
    assert math.dist(table.order_of(army[0]).goal_px, THEIR_EXPANSION) < 3 * 32


def test_no_second_wave_goes_into_a_front_that_cost_more_than_predicted():
    def attacks_again(learning):
        wave = block(own, "dragoon", 16, 2800, 1450, columns=4)
        settings = [f"assessment.front_learning={learning}", "assessment.unseen_weight=0"]
        table = Table(mains(), wave, tank_line(7), boss="scripted", settings=settings)
        table.think(32)
        assert table.outlook.attacking
        for dragoon in wave:
            table.kill(dragoon)
        table.think(32)
        table.frame += 400
        table.add(block(own, "dragoon", 16, 900, 1450, columns=4))
        table.think(56)
        return table.outlook.attacking

    assert attacks_again(learning=0) and not attacks_again(learning=1)


@pytest.mark.parametrize(("recruits", "sets_out"), [(1, False), (4, True)])
def test_new_units_gather_before_they_go_in(recruits, sets_out):
    army, new = block(own, "dragoon", 20, 2500, 1500), block(own, "dragoon", recruits, 500, 1500)
    table = scripted(army, new, block(enemy, "goliath", 12, 3500, 1500))
    assert table.outlook.attacking and isinstance(table.order_of(new[0]), AttackArea) == sets_out


def test_the_leading_squad_waits_for_the_rest_short_of_the_enemy():
    van, rear = block(own, "dragoon", 9, 2600, 1500), block(own, "dragoon", 8, 1700, 1500)
    table = scripted(van, rear, block(enemy, "goliath", 10, 3250, 1500))
    assert type(table.order_of(van[0])) is TakeFormation
    assert table.order_of(rear[0]).goal_px == table.squad_of(van[0]).center_px
    move(rear, 760, 0)
    table.think(32)
    assert table.order_of(van[0]).goal_px == THEIR_MAIN


def test_the_army_holds_the_door_of_the_wall():
    door = Door(((700, 1560), (700, 1608)), 48, (600, 1584), (800, 1584))
    zealots = block(own, "zealot", 2, 500, 1500)
    order = scripted(zealots, stance=Stance(shelter=True, door=door)).order_of(zealots[0])
    assert isinstance(order, HoldLine) and order.ends_px == door.ends_px


def test_expendable_workers_are_sent_at_the_enemy():
    stance = Stance(may_attack=True, expendable={UnitType.PROBE: 5})
    table = scripted(block(own, "dragoon", 4, 900, 1500), stance=stance)
    table.think(48)
    sent = table.tactics.squads.with_role(Role.EXPENDABLE)
    assert sum(len(squad.units) for squad in sent) == 5 and sent[0].order.goal_px == THEIR_MAIN
    table.stance = ATTACK
    table.think(56)
    assert len(table.world.ledger.free(table.world.workers)) == 12


def test_a_change_of_order_is_noted_with_its_reason():
    table = scripted(block(own, "dragoon", 12, 900, 1500), stance=WAIT)
    table.stance, notes = ATTACK, []
    for _ in range(8):
        table.think(1)
        notes += [note for note in table.trace.notes if note.kind == "order"]
    assert notes[-1].data["reason"] == "we are stronger there" and notes[-1].at_px == THEIR_MAIN


@pytest.mark.parametrize("stance", [WAIT, ATTACK], ids=["waiting", "attacking"])
def test_a_spare_observer_shadows_their_army_while_ours_waits(stance):
    observers, theirs = block(own, "observer", 3, 900, 1400), block(enemy, "goliath", 4, 3000, 900)
    table = scripted(block(own, "dragoon", 12, 900, 1500), observers, theirs, stance=stance)
    table.think(96)
    orders = [table.order_of(observer) for observer in observers]
    goals_px = [order.goal_px for order in orders if order.reason == "watching for their army"]
    assert len(goals_px) == (stance is WAIT)
    assert all(2700 < x < 3000 and abs(y - 950) < 100 for x, y in goals_px)


@pytest.mark.parametrize(("minerals", "attacks"), [(0, False), (2500, True)])
def test_a_maxed_army_takes_poor_odds_only_with_a_bank_to_replace_it(minerals, attacks):
    army = block(own, "dragoon", 20, 900, 1500)
    table = Table(
        mains(), army, tank_line(10), boss="scripted", settings=["assessment.unseen_weight=0"]
    )
    table.stock = table.stock._replace(minerals=minerals, supply_used=400)
    table.think(56)
    assert table.outlook.attacking == attacks
