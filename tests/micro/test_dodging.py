import math

import pytest

from bot.bridge.codes import Do, EventType
from bot.bridge.observation import Event
from bot.rules import BulletType, UnitOrder
from tests.staging import Stage, block, bullet, enemy, fought, own


def goal_of(stage, unit):
    command = stage.command_of(unit)
    return command.x, command.y


def test_only_the_units_in_a_storm_leave_it():
    inside, outside = own("dragoon", 600, 1020), own("dragoon", 600, 1200)
    stage = fought(inside, outside, bullets=[bullet(BulletType.PSIONIC_STORM, 600, 1000)])
    assert stage.action_of(inside) == "dodge_storm" != stage.action_of(outside)
    assert math.dist(goal_of(stage, inside), (600, 1000)) > 80


def test_a_nuke_is_fled_and_its_ghost_shot():
    zealot, far, dragoon = (
        own("zealot", 620, 1000),
        own("zealot", 100, 1000),
        own("dragoon", 780, 990),
    )
    ghost = enemy("ghost", 900, 1000, order=UnitOrder.NUKE_TRACK)
    stage = Stage(zealot, far, dragoon, ghost)
    stage.events.append(Event(EventType.NUKE_DETECT, 680, 1000))
    stage.fight()
    assert stage.action_of(zealot) == "dodge_nuke" != stage.action_of(far)
    assert goal_of(stage, zealot)[0] < 520
    assert stage.command_of(dragoon).target == ghost.id


@pytest.mark.parametrize("apart_px", [40, 160])
def test_a_scarab_parts_its_victim_from_close_friends_only(apart_px):
    victim, friend = own("dragoon", 600, 1000), own("dragoon", 600, 1000 + apart_px)
    stage = fought(
        victim, friend, enemy("reaver", 850, 1000), enemy("scarab", 760, 1000, target=victim)
    )
    assert (stage.actions_of([victim, friend]) == {"dodge_scarab"}) == (apart_px == 40)
    assert apart_px > 40 or goal_of(stage, victim)[1] < 1000 < goal_of(stage, friend)[1]


@pytest.mark.parametrize(("cooldown", "dodges"), [(4, True), (20, False)])
def test_spines_are_sidestepped_as_the_lurker_is_about_to_fire(cooldown, dodges):
    dragoons = block(own, "dragoon", 3, 600, 1000, columns=1, spacing=90, cooldown=20)
    lurker = enemy("lurker", 780, 1000, burrowed=True, target=dragoons[0], cooldown=cooldown)
    stage = fought(dragoons, lurker)
    assert (stage.action_of(dragoons[0]) == "dodge_spines") == dodges
    assert stage.action_of(dragoons[2]) != "dodge_spines"
    assert not dodges or abs(goal_of(stage, dragoons[0])[1] - 1000) > 40


def test_two_dragoons_shoot_a_detected_mine():
    dragoons = block(own, "dragoon", 4, 600, 950, columns=1)
    mine = enemy("spider_mine", 750, 1000, burrowed=True)
    stage = fought(dragoons, mine)
    shooters = [
        d
        for d in dragoons
        if stage.action_of(d) == "dodge_mines" and stage.command_of(d).do == Do.ATTACK_UNIT
    ]
    assert [stage.command_of(d).target for d in shooters] == [mine.id] * 2


def test_a_remembered_mine_is_walked_round_but_not_for_ever():
    zealot, archon = own("zealot", 610, 1000), own("archon", 610, 1040)
    mine = enemy("spider_mine", 750, 1000, burrowed=True)
    stage = Stage(zealot, archon, mine)
    stage.look()
    stage.hide(mine)
    stage.fight(frames=8)
    assert stage.action_of(zealot) == "dodge_mines" != stage.action_of(archon)
    assert goal_of(stage, zealot)[0] <= 610
    stage.frame += 400
    stage.fight(frames=8)
    assert stage.action_of(zealot) != "dodge_mines"


def test_a_chased_zealot_runs_into_the_tanks():
    zealot, tanks = own("zealot", 600, 1000), block(enemy, "sieged_tank", 2, 720, 1000)
    stage = fought(zealot, tanks, enemy("spider_mine", 560, 1000, target=zealot))
    assert stage.action_of(zealot) == "drag_mines" and goal_of(stage, zealot)[0] > 720


@pytest.mark.parametrize(("prey", "volunteers"), [("sieged_tank", 1), ("marine", 0)])
def test_one_zealot_springs_a_mine_that_lies_by_costly_units(prey, volunteers):
    zealots = block(own, "zealot", 6, 480, 1000)
    stage = fought(zealots, enemy(prey, 800, 1000), enemy("spider_mine", 720, 1000, burrowed=True))
    assert [stage.action_of(zealot) for zealot in zealots].count("drag_mines") == volunteers
