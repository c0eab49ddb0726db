import math

import numpy as np
import pytest

from bot.bridge.codes import Do
from bot.micro.moving import make_way
from bot.orders import AttackArea, MoveSafely, TakeFormation
from bot.races.protoss.micro import ACTIONS
from bot.rules import UnitOrder, UnitType
from tests.agent.games import own_map
from tests.staging import Stage, block, enemy, fought, own, two_rooms

GOAL = (1700, 1008)


def marched(*cast, game_map=None, frames=1, **options):
    stage = Stage(*cast, game_map=game_map)
    stage.fight(AttackArea(GOAL, stage.route(GOAL), **options), frames)
    return stage


def test_action_names_are_distinct():
    assert len({action.__name__ for action in ACTIONS}) == len(ACTIONS)


def test_a_disabled_action_leaves_the_unit_to_the_next():
    dragoons = block(own, "dragoon", 4, 500, 1000)
    assert fought(dragoons).actions_of(dragoons) == {"flock"}
    assert fought(dragoons, settings=["micro.disabled=flock"]).actions_of(dragoons) == {"advance"}


def test_a_flock_spreads_a_crowd_and_draws_in_a_stray():
    def spread_px(gap_px):
        pair = block(own, "dragoon", 3, 500, 1000 - gap_px, columns=1, spacing=gap_px)
        stage = fought(pair)
        return stage.command_of(pair[2]).y - stage.command_of(pair[0]).y

    assert spread_px(33) > 66 and spread_px(200) < 400


def test_leaders_wait_until_the_squad_is_well_closed_up():
    leader, rest = own("dragoon", 900, 1000), block(own, "dragoon", 4, 600, 950, columns=1)
    stage = marched(leader, rest)
    assert stage.command_of(leader).do == Do.HOLD_POSITION and "regroup" not in stage.actions_of(
        rest
    )
    for x, action in ((750, "regroup"), (840, "flock"), (750, "flock")):
        for unit in rest:
            unit.x = x
        stage.fight(AttackArea(GOAL, stage.route(GOAL)), 8)
        assert stage.action_of(leader) == action


def test_nobody_waits_in_a_hurry_or_a_fight():
    for hurry, foes in ((True, []), (False, [enemy("marine", 1000, 1000)])):
        leader = own("dragoon", 900, 1000)
        stage = marched(leader, block(own, "dragoon", 4, 600, 950), foes, hurry=hurry)
        assert stage.action_of(leader) != "regroup"


@pytest.mark.parametrize(
    ("support", "known", "waits"),
    [
        ("high_templar", "marine", True),
        ("observer", "vulture", True),
        ("observer", "marine", False),
    ],
)
def test_the_squad_waits_for_casters_and_a_needed_observer(support, known, waits):
    dragoons = block(own, "dragoon", 4, 800, 950, columns=1)
    stage = marched(dragoons, own(support, 600, 1000), enemy(known, 1900, 200))
    assert (stage.actions_of(dragoons) == {"await_support"}) == waits


@pytest.mark.parametrize("firing", [False, True])
def test_a_column_fans_out_before_contact_but_not_after(firing):
    column = block(own, "dragoon", 8, 500, 1000, columns=4)
    observer = own("observer", 820, 1000)  # in their range, which is no contact
    stage = marched(
        column, observer, block(enemy, "dragoon", 5, 900, 950, columns=1, attacking=firing)
    )
    assert ("fan_out" in stage.actions_of(column)) != firing
    if not firing:
        rear = [unit for unit in column if unit.x < 600]
        places = np.array([stage.command_of(unit)[3:5] for unit in rear])
        assert np.ptp(places[:, 1]) > 150 and (places[:, 0] >= [unit.x for unit in rear]).all()


@pytest.mark.parametrize(("columns", "widens"), [(6, True), (1, False)], ids=["column", "line"])
def test_those_that_would_queue_behind_a_fight_swing_out(columns, widens):
    ours = block(own, "dragoon", 12, 760 - 36 * columns, 1000 - 216 // columns, columns=columns)
    stage = marched(ours, block(enemy, "goliath", 3, 860, 960, columns=1, attacking=True))
    swung = [unit for unit in ours if stage.action_of(unit) == "widen_front"]
    assert bool(swung) == widens
    assert all(abs(stage.command_of(unit).y - unit.y) > 32 for unit in swung)


@pytest.mark.parametrize("is_cut_off", [True, False])
def test_a_beaten_squad_flees_round_an_army_that_stands_in_its_way_home(is_cut_off):
    ours = block(own, "dragoon", 2, 1700, 1300, columns=1)
    stage = Stage(ours, game_map=own_map("duel"))
    home_px = stage.world.home.center_px
    x, y = stage.route(home_px).waypoint((1700, 1300), 10)
    if not is_cut_off:
        x, y = 3400 - x, 2600 - y
    stage.add(block(enemy, "goliath", 16, x - 54, y - 54, columns=4))
    stage.fight(AttackArea(GOAL, None), 9)
    assert stage.actions_of(ours) == {"flee"}
    assert all(math.dist(stage.command_of(unit)[3:5], (x, y)) > 300 for unit in ours)


def test_a_formation_has_melee_units_in_front():
    zealots, dragoons = block(own, "zealot", 3, 500, 900), block(own, "dragoon", 9, 500, 1000)
    stage = fought(zealots, dragoons, order=TakeFormation((700, 1000), None, (900, 1000), 200))
    depths = [math.dist(stage.command_of(u)[3:5], (900, 1000)) for u in zealots + dragoons]
    assert max(depths[:3]) <= min(depths[3:])


@pytest.mark.parametrize(("rest_x", "clears"), [(860, True), (1200, False)])
def test_the_first_through_a_choke_leave_its_mouth_while_others_follow(rest_x, clears):
    first, goal_px = own("zealot", 1140, 1008), (1160, 1008)
    stage = Stage(first, block(own, "zealot", 6, rest_x, 980), game_map=two_rooms(976, door_px=64))
    stage.fight(AttackArea(goal_px, stage.route(goal_px), hurry=True))
    assert (stage.action_of(first) == "clear_choke") == clears
    assert not clears or stage.command_of(first).x > 1200


@pytest.mark.parametrize("frozen", [True, False])
def test_a_door_full_of_frozen_units_is_gone_round(frozen):
    zealot = own("zealot", 860, 1008)
    plug = block(own, "dragoon", 3, 1024, 976, columns=1, spacing=32, disabled=frozen)
    stage = marched(zealot, plug, game_map=two_rooms(960, 1300), hurry=True)
    assert (stage.command_of(zealot).y > 1060) == frozen


def test_a_safe_move_passes_behind_an_enemy_that_crosses_its_way():
    for vy in (-4, 4):
        zealot = own("zealot", 500, 1000)
        stage = fought(
            zealot, block(enemy, "zealot", 6, 800, 980, vy=vy), order=MoveSafely(GOAL, None)
        )
        assert stage.action_of(zealot) == "swerve" and (stage.command_of(zealot).y - 1000) * vy < 0


def test_a_step_avoids_where_a_friend_means_to_be():
    def step_y(goal_y):
        friend = own("dragoon", 632, 960, order=UnitOrder.MOVE, goal_x=632, goal_y=goal_y)
        squad = Stage(own("dragoon", 600, 1000), friend).squad()
        return squad.steps(squad.only(0), np.array([[1.0, 0], [0, 0]]))[0, 1]

    assert step_y(700) == 1000 != step_y(1300)


@pytest.mark.parametrize("moving", [True, False])
def test_a_unit_that_walks_without_moving_is_stopped(moving):
    dragoon = own("dragoon", 600, 1000, moving=moving)
    stage = fought(dragoon, frames=40)
    assert any(command.do == Do.STOP for command in stage.commands) == moving


def test_units_step_off_a_building_site():
    on_site, beside = own("dragoon", 610, 1000), own("dragoon", 800, 1000)
    stage = Stage(on_site, beside)
    squad = stage.squad()
    squad.building_sites = [(UnitType.NEXUS, (600, 1000))]
    make_way(squad)
    assert stage.command_of(on_site).do == Do.MOVE and stage.command_of(beside) is None


@pytest.mark.parametrize(("tanks_y", "goes_on"), [(1500, True), (1000, False)])
def test_a_weaker_squad_skirts_tanks_that_only_graze_its_way(tanks_y, goes_on):
    dragoon = own("dragoon", 800 if goes_on else 560, 1008)
    stage = marched(dragoon, block(enemy, "sieged_tank", 4, 1060, tanks_y - 24 * goes_on), frames=9)
    command = stage.command_of(dragoon)
    assert stage.action_of(dragoon) == "flee"
    assert (command.do == Do.MOVE and command.x > dragoon.x) == goes_on


@pytest.mark.parametrize(("tanks", "charges"), [(3, True), (1, False)])
def test_zealots_run_past_vultures_at_a_line_of_tanks(tanks, charges):
    zealots, line = block(own, "zealot", 6, 700, 980), block(enemy, "sieged_tank", tanks, 1000, 980)
    stage = marched(zealots, line, block(enemy, "vulture", 2, 860, 980), boldness=2)
    assert ("charge_tanks" in stage.actions_of(zealots)) == charges
    assert (
        not charges or len({stage.command_of(z).target for z in zealots} & {t.id for t in line}) > 1
    )
