import pytest

from bot.bridge.codes import Do
from bot.micro.formations import line_slots
from bot.orders import DefendArea, HoldLine
from bot.rules import UnitOrder
from tests.staging import Stage, block, enemy, fought, own, two_rooms

ENDS = ((976, 960), (976, 1056))
LINE = HoldLine((820, 1008), None, (1024, 1008), 224, ENDS)
GUARD = DefendArea((600, 1000), None, (900, 1000), 320)


def on_the_line(kind="zealot"):
    return [own(kind, x, y) for x, y in line_slots(ENDS).tolist()]


def held(*cast):
    return fought(*cast, order=LINE, game_map=two_rooms(960))


def test_zealots_take_places_that_leave_no_gap_for_a_zergling():
    zealots = block(own, "zealot", 3, 850, 980)
    stage = held(zealots)
    ys = sorted(stage.command_of(zealot).y for zealot in zealots)
    edges = zip([960, *(y + 14 for y in ys)], [*(y - 5 for y in ys), 1056], strict=True)
    assert stage.actions_of(zealots) == {"hold_line"}
    assert all(0 <= below - above < 16 for above, below in edges)


def test_the_line_stands_against_a_swarm_instead_of_chasing_or_fleeing():
    zealots = on_the_line()
    stage = held(zealots, block(enemy, "zergling", 18, 1100, 970))
    assert {stage.command_of(zealot).do for zealot in zealots} == {Do.HOLD_POSITION}


@pytest.mark.parametrize(
    "foes",
    [lambda: [enemy("dragoon", 1100, 1008)], lambda: block(enemy, "zergling", 4, 800, 900)],
    ids=["shot at", "passed"],
)
def test_the_line_is_given_up(foes):
    zealots = on_the_line()
    assert "hold_line" not in held(zealots, foes()).actions_of(zealots)


def test_one_zealot_is_no_line():
    zealot = own("zealot", 900, 1008)
    assert held(zealot).action_of(zealot) != "hold_line"


def test_dragoons_block_only_what_cannot_be_seen():
    for foe, blocks in (("dark_templar", True), ("zealot", False)):
        dragoons = on_the_line("dragoon")
        stage = held(dragoons, enemy(foe, 1150, 1008, detected=not blocks))
        assert ("hold_line" in stage.actions_of(dragoons)) == blocks


@pytest.mark.parametrize("chased", [False, True])
def test_the_line_opens_for_a_probe_unless_the_enemy_would_follow(chased):
    zealots, probe = on_the_line(), own("probe", 1080, 1008, moving=True, order=UnitOrder.MOVE)
    stage = Stage(zealots, probe, game_map=two_rooms(960))
    stage.add(block(enemy, "zergling", 2 * chased, 1110, 1008))
    stage.fight(LINE)
    assert stage.actions_of(zealots) == {"hold_line" if chased else "let_through"}
    assert chased or all(stage.command_of(zealot).x < 900 for zealot in zealots)


@pytest.mark.parametrize("ward", ["dragoon", "probe"])
def test_zealots_await_a_charge_in_front_of_the_weak(ward):
    zealots, wards = block(own, "zealot", 3, 560, 1060), block(own, ward, 2, 600, 980, columns=1)
    stage = fought(zealots, wards, block(enemy, "zergling", 4, 880, 1000), order=GUARD)
    assert stage.actions_of(zealots) == {"screen"}
    assert all(620 < stage.command_of(zealot).x < 700 for zealot in zealots)


def test_no_screen_is_kept_under_ranged_fire():
    zealots = block(own, "zealot", 3, 560, 1060)
    stage = fought(zealots, own("dragoon", 600, 980), enemy("hydralisk", 800, 1000), order=GUARD)
    assert stage.actions_of(zealots) == {"attack"}


def test_a_reaver_on_its_way_to_the_line_fires_at_what_catches_it():
    reaver, foe = own("reaver", 1600, 1008, ammo=5), enemy("dragoon", 1750, 1008)
    assert held(reaver, foe).command_of(reaver).target == foe.id
