import pytest

from bot.bridge.codes import Do
from bot.orders import AttackArea
from bot.rules import BulletType, Tech
from tests.staging import block, bullet, enemy, fought, own

BOLD = AttackArea((1900, 1000), None, boldness=2)


def test_dragoons_draw_back_from_a_swarm_that_zealots_enter():
    dragoons, zealots = (
        block(own, "dragoon", 3, 600, 960, columns=1),
        block(own, "zealot", 6, 500, 1000),
    )
    stage = fought(dragoons, zealots, block(enemy, "hydralisk", 2, 740, 1000, under_swarm=True))
    assert stage.actions_of(dragoons) == {"leave_swarm"}
    assert stage.actions_of(zealots) == {"widen_front"}  # round the dragoons, and in
    assert all(stage.command_of(zealot).x > zealot.x for zealot in zealots)
    assert all(stage.command_of(dragoon).x < 600 for dragoon in dragoons)


def test_a_dragoon_shoots_what_is_outside_the_swarm():
    dragoons, outside = block(own, "dragoon", 4, 600, 980, columns=2), enemy("hydralisk", 690, 1080)
    stage = fought(
        dragoons, outside, enemy("hydralisk", 720, 1000, under_swarm=True, hp=5), order=BOLD
    )
    assert {stage.command_of(dragoon).target for dragoon in dragoons} == {outside.id}


@pytest.mark.parametrize(("neighbour", "parts"), [("high_templar", True), ("dragoon", False)])
def test_an_irradiated_unit_leaves_flesh_but_not_machines(neighbour, parts):
    sick = own("zealot", 600, 1000, irradiated=True)
    stage = fought(sick, own(neighbour, 600, 1030))
    assert (stage.action_of(sick) == "isolate_irradiated") == parts
    assert not parts or stage.command_of(sick).y < 950


@pytest.mark.parametrize("foe", ["science_vessel", "dropship"])
def test_archons_spread_only_for_a_vessel(foe):
    archons = block(own, "archon", 2, 600, 1000, columns=1)
    stage = fought(archons, enemy(foe, 900, 1000))
    assert (stage.actions_of(archons) == {"spread_against_emp"}) == (foe == "science_vessel")


def test_units_run_from_where_an_emp_is_aimed():
    dragoon = own("dragoon", 600, 1020)
    missile = bullet(BulletType.EMP_MISSILE, 850, 1000, goal_x=600, goal_y=1000)
    stage = fought(dragoon, enemy("science_vessel", 900, 1000), bullets=[missile])
    assert stage.command_of(dragoon).y > 1080


def lurker():
    return enemy("lurker", 800, 1000, burrowed=True, detected=False)


def test_the_cheapest_unit_stands_on_a_lurker_and_only_then_is_shot():
    for x, fires in ((650, False), (795, True)):
        archon, zealot = own("archon", 720, 1040), own("zealot", x, 1000)
        stage = fought(archon, zealot, own("dragoon", 740, 960), lurker())
        assert stage.command_of(zealot)[3:5] == (800, 1000)
        assert (stage.command_of(archon)[:3] == (Do.ATTACK_UNIT, archon.id, zealot.id)) == fires


@pytest.mark.parametrize(
    "others",
    [
        lambda: [lurker(), own("observer", 300, 1000)],
        lambda: [lurker(), own("high_templar", 300, 1000, energy=80)],
        lambda: [enemy("zergling", 800, 1000, burrowed=True, detected=False)],
    ],
    ids=["a detector is coming", "a storm is", "not worth a zealot"],
)
def test_nobody_is_sacrificed(others):
    crew = [own("archon", 720, 1040), own("zealot", 795, 1000)]
    stage = fought(crew, others(), researched=[Tech.PSIONIC_STORM])
    assert "splash_hidden" not in stage.actions_of(crew)


@pytest.mark.parametrize("ammo", [0, 3])
def test_a_reaver_with_scarabs_does_the_archons_part(ammo):
    reaver, zealot = own("reaver", 560, 1000, ammo=ammo, queue_length=1), own("zealot", 775, 1000)
    stage = fought(reaver, zealot, lurker())
    assert (stage.command_of(reaver).target == zealot.id) == bool(ammo)
