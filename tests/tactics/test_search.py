"""What the searching boss decides: where it overrules the script, and where it must not."""

import math

import pytest

from bot.arena import read_map
from bot.orders import AttackArea, AttackUnits, DefendArea, Drop, TakeFormation
from bot.rules import UnitType
from bot.runtime.budget import Budget, Priority
from bot.runtime.folders import CONFIG
from bot.runtime.trace import Layer
from bot.tactics.plans import Aim
from bot.tactics.squads import Role
from tests.staging import block, enemy, own
from tests.tactics.scenes import (
    DECISION_FRAMES,
    MAIN_DOOR,
    NORTH_DOOR,
    OUR_EXPANSION,
    OUR_MAIN,
    THEIR_EXPANSION,
    THEIR_MAIN,
    WAIT,
    Table,
    base,
    mains,
    move,
    two_doors,
)


def dragoons(count, x=900, y=1500):
    return block(own, "dragoon", count, x, y, columns=4)


def bunkers(door):
    return block(enemy, "bunker", 6, door[0] + 180, door[1] - 100, columns=2, spacing=100)


def drop_team():
    return [own("shuttle", 900, 1450), own("reaver", 900, 1490, ammo=5)]


def is_at(point, place, within_px=320):
    return math.dist(point, place) < within_px


def test_the_script_stands_where_nothing_is_clearly_better():
    army = dragoons(12)
    table = Table(mains(), army)
    assert table.decide(8) is None and len(table.gains()) > 1
    assert table.order_of(army[0]).goal_px == THEIR_MAIN


def test_it_walks_round_a_bunker_line_and_then_makes_for_the_base():
    army = dragoons(8)
    table = Table(mains(), army, bunkers(MAIN_DOOR))
    table.decide(4)
    x, y = table.order_of(army[0]).goal_px
    assert is_at((x, y), NORTH_DOOR)
    move(army, x - army[5].x, y - army[5].y)
    table.think(16)
    assert table.order_of(army[0]).goal_px == THEIR_MAIN


def test_it_takes_no_detour_that_is_guarded_too():
    table = Table(mains(), dragoons(6), bunkers(MAIN_DOOR), bunkers(NORTH_DOOR))
    plan = table.decide(6)
    assert plan is None or plan.army.aim is Aim.HOLD


def test_it_breaks_neutrals_to_get_round_and_goes_on_once_they_fall():
    army = dragoons(8)
    game_map = two_doors(UnitType.SPECIAL_PROTOSS_TEMPLE)
    table = Table(mains(), army, bunkers(MAIN_DOOR), game_map=game_map)
    (temple,) = (unit for unit in table.units if unit.type == UnitType.SPECIAL_PROTOSS_TEMPLE)
    table.decide(4)
    order = table.order_of(army[0])
    assert isinstance(order, AttackUnits) and order.unit_ids == (temple.id,)
    table.kill(temple)
    table.think()
    assert type(table.order_of(army[0])) is AttackArea


def test_it_does_not_count_on_breaking_minerals():
    game_map = two_doors(UnitType.MINERAL_FIELD)
    table = Table(mains(), dragoons(8), bunkers(MAIN_DOOR), game_map=game_map)
    table.decide(2)
    assert not any("through" in name for name in table.gains())


def test_it_takes_an_undefended_expansion_that_the_script_would_not_set_out_for():
    army = dragoons(8, 3000, 2700)
    tanks = block(enemy, "sieged_tank", 6, 3500, 700)
    table = Table(mains(), base(enemy, THEIR_EXPANSION, 20), army, tanks)
    table.decide(5)
    assert not table.outlook.attacking
    assert is_at(table.order_of(army[0]).goal_px, THEIR_EXPANSION)


def test_it_attacks_nothing_while_strategy_forbids_it():
    army = dragoons(8)
    table = Table(mains(), army, drop_team(), bunkers(MAIN_DOOR))
    assert table.decide(4)
    table.stance = WAIT
    assert table.decide(4) is None and isinstance(table.order_of(army[0]), DefendArea)


@pytest.mark.parametrize("vultures", [3, 6])
def test_a_raided_expansion_gets_at_most_three_times_the_raiders_value(vultures):
    raiders = block(enemy, "vulture", vultures, 480, 2700)
    table = Table(mains(), base(own, OUR_EXPANSION), dragoons(20, 1200), raiders)
    table.decide(6)
    sent = [s for s in table.tactics.squads.all if is_at(s.order.goal_px, (480, 2700), 160)]
    assert 75 * vultures < sum(squad.units.value for squad in sent) <= 3 * 75 * vultures


def test_two_squads_close_in_on_an_army_at_the_same_time():
    near, far = block(own, "zealot", 12, 1600, 1500), block(own, "zealot", 11, 3300, 300)
    towers = block(enemy, "bunker", 4, 3650, 1480, columns=1, spacing=70)
    table = Table(mains(), near, far, towers, block(enemy, "goliath", 12, 2300, 1500))
    assert table.decide(4).together
    assert type(table.order_of(near[0])) is TakeFormation
    assert is_at(table.order_of(far[0]).goal_px, (2340, 1570))
    move(far, -650, 700)
    table.think()
    assert all(type(table.order_of(unit)) is AttackArea for unit in (near[0], far[0]))


def test_a_reaver_is_dropped_over_a_defence_and_brought_back_from_a_hopeless_one():
    shuttle, reaver = drop_team()
    table = Table(mains(), shuttle, reaver, bunkers(MAIN_DOOR), bunkers(NORTH_DOOR))
    table.decide(5)
    order = table.order_of(reaver)
    assert isinstance(order, Drop) and is_at(order.goal_px, THEIR_MAIN)
    assert table.squad_of(shuttle) is table.squad_of(reaver)
    move([shuttle, reaver], 2000, 600)
    reaver.transport = shuttle.id
    table.add(block(enemy, "goliath", 9, 3650, 1500))
    table.think(16)
    order = table.order_of(reaver)
    assert isinstance(order, Drop) and order.goal_px == table.outlook.post.at_px


def test_no_drop_sets_out_against_a_defence_that_is_known():
    table = Table(mains(), drop_team(), block(enemy, "goliath", 9, 3650, 1500))
    table.decide(5)
    assert table.gains() and not table.detached()


@pytest.mark.parametrize(("unseen_value", "stays"), [(0, False), (1500, True)])
def test_an_unscouted_army_keeps_ours_at_home(unseen_value, stays):
    army, game_map = dragoons(7, 420, 1000), read_map(CONFIG / "drills/terrain/two_ways.yaml")
    ours, theirs = base(own, (256, 1040), 24, 2), base(enemy, (2816, 1040), 8, 6)
    table = Table(ours, theirs, army, game_map=game_map)
    table.visible[24:] = False
    table.think()
    table.agent.opponent.unseen_value = unseen_value
    table.decide(6)
    assert table.outlook.attacking != stays
    assert isinstance(table.order_of(army[0]), DefendArea) == stays


@pytest.mark.parametrize(
    ("their_factories", "our_factories", "trades"), [(0, 8, True), (8, 0, False)]
)
def test_a_base_trade_is_made_only_by_the_side_that_would_win_it(
    their_factories, our_factories, trades
):
    ours, theirs = (
        base(own, OUR_MAIN, 6, our_factories),
        base(enemy, THEIR_MAIN, 6, their_factories),
    )
    table = Table(ours, theirs, dragoons(10, 2700), block(enemy, "goliath", 8, 520, 1500))
    table.decide(5)
    leader = table.tactics.squads.with_role(Role.ARMY)[0]
    assert (leader.order.goal_px == THEIR_MAIN) == trades


def test_the_same_game_gives_the_same_values():
    tables = [Table(mains(), dragoons(8), drop_team(), bunkers(MAIN_DOOR)) for _ in range(2)]
    for table in tables:
        table.agent.opponent.unseen_value = 400
        table.decide(2)
    assert tables[0].search.weighed == tables[1].search.weighed
    assert sum(estimate.playouts for _, estimate in tables[0].search.weighed) == 1000


def test_with_no_time_to_search_the_script_plays_on():
    class Short(Budget):
        def _ration(self, wanted, unit_ms, priority, job):
            return 0 if priority is Priority.LOW else wanted

    def order(**options):
        army = dragoons(20)
        table = Table(mains(), army, bunkers(MAIN_DOOR), **options)
        table.think(6 * DECISION_FRAMES + 8)
        return type(given := table.order_of(army[0])), given.goal_px, given.reason

    assert order(budget=Short()) == order(boss="scripted") != order()


def test_the_trace_shows_the_alternatives_and_their_values():
    table = Table(mains(), dragoons(8), bunkers(MAIN_DOOR))
    table.trace.layers.add(Layer.SEARCH)
    plan = table.decide(4)
    picture = table.trace.pictures[Layer.SEARCH]
    assert picture.heads[0] == "plan" and picture.rows[0].startswith(f"> {plan.name}\t")
    for name, gain in table.gains().items():
        assert any(f"{name}\t{gain:+}" in row for row in picture.rows)
    assert any(is_at((shape.x, shape.y), NORTH_DOOR) for shape in picture.shapes)


@pytest.mark.parametrize(("door", "is_offered"), [(MAIN_DOOR, False), (NORTH_DOOR, True)])
def test_no_base_is_a_target_while_their_army_bars_the_way(door, is_offered):
    guards = block(enemy, "goliath", 12, door[0] + 100, door[1] - 60)
    table = Table(mains(), dragoons(8), guards)
    table.decide(2)
    assert not table.outlook.attacking
    assert any(name.startswith("attack") for name in table.gains()) == is_offered
