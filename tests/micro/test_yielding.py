import pytest

from bot.orders import AttackArea, DefendArea
from tests.staging import block, enemy, fought, own

GUARD = DefendArea((700, 1000), None, (1000, 1000), 320)


def column():
    """Only its head is in range of the arc."""
    return block(own, "dragoon", 14, 560, 980, columns=7, spacing=40)


def arc(count=9, kind="dragoon"):
    return block(enemy, kind, count, 955, 1000 - 18 * count, columns=1, spacing=36)


def test_a_column_on_guard_draws_back_from_an_arc():
    ours = column()
    stage = fought(ours, arc(), order=GUARD)
    moved = [unit for unit in ours if stage.action_of(unit) == "give_ground"]
    assert len(moved) > len(ours) / 2
    assert any(0 < stage.command_of(unit).x < unit.x for unit in moved)


def test_a_reaver_does_not_walk_on_alone():
    reaver = own("reaver", 600, 1080, ammo=5)
    stage = fought(column(), reaver, arc(12), order=GUARD)
    assert stage.action_of(reaver) == "give_ground"


@pytest.mark.parametrize(
    ("others", "order"),
    [
        (lambda: arc(2), GUARD),
        (lambda: arc(9, "zealot"), GUARD),
        (lambda: [*arc(), own("nexus", 860, 1100)], GUARD),
        (lambda: [*arc(12), own("reaver", 800, 1080, ammo=5)], GUARD),
        (arc, AttackArea((1400, 1000), None, boldness=1)),
    ],
    ids=["few guns", "melee", "a depot at stake", "a reaver at stake", "attacking"],
)
def test_it_stands(others, order):
    ours = column()
    assert "give_ground" not in fought(ours, others(), order=order).actions_of(ours)


@pytest.mark.parametrize(("x", "is_fair"), [(1200, True), (1500, False)])
def test_guards_are_not_drawn_far_from_their_post(x, is_fair):
    ours = block(own, "dragoon", 6, x - 210, 980, columns=2, spacing=40)
    stage = fought(ours, enemy("dragoon", x, 1000), order=GUARD)
    assert ("attack" in stage.actions_of(ours)) == is_fair


def test_an_army_that_is_called_back_in_a_battle_keeps_firing():
    ours = block(own, "dragoon", 12, 1150, 980, columns=6, spacing=40)
    stage = fought(ours, block(enemy, "dragoon", 5, 1500, 940, columns=1), order=GUARD)
    assert "attack" in stage.actions_of(ours) and "advance" not in stage.actions_of(ours)
