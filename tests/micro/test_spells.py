import math

import pytest

from bot.bridge.codes import Do
from bot.orders import AttackArea, DefendArea, Drop
from bot.rules import BulletType, Tech
from tests.staging import Stage, block, bullet, enemy, fought, own, two_rooms

SPELLS = (Tech.PSIONIC_STORM, Tech.STASIS_FIELD, Tech.RECALL, Tech.DISRUPTION_WEB)


def casts(*cast, **options):
    stage = fought(*cast, researched=SPELLS, **options)
    return [(c.x, c.y) for c in stage.commands if c.do == Do.USE_TECH_POSITION]


def templar(y=1000, energy=80):
    return own("high_templar", 600, y, energy=energy)


def hydras(y=970, **fields):
    return block(enemy, "hydralisk", 9, 800, y, spacing=28, **fields)


def test_storm_falls_on_the_clump_and_not_the_straggler():
    (at_px,) = casts(templar(), hydras(), enemy("hydralisk", 700, 850))
    assert math.dist(at_px, (828, 998)) < 24


def test_two_templar_do_not_storm_the_same_clump():
    assert len(casts(templar(), templar(1040), hydras(), frames=12)) == 1
    assert len(casts(templar(), templar(1040), hydras(900), hydras(1080))) == 2


def test_storm_holds_back():
    assert not casts(templar(), enemy("hydralisk", 800, 1000))
    assert not casts(templar(energy=70), hydras())
    assert not casts(templar(), hydras(), block(own, "archon", 9, 790, 960))
    assert not casts(templar(), hydras(), bullets=[bullet(BulletType.PSIONIC_STORM, 828, 998)])


def test_storm_finds_an_undetected_lurker():
    assert casts(templar(), enemy("lurker", 850, 1000, burrowed=True, detected=False))


@pytest.mark.parametrize(("energy", "merges"), [(10, True), (60, False)])
def test_only_spent_templar_merge(energy, merges):
    pair = [templar(1000, energy), templar(1040, energy)]
    stage = fought(pair, hydras(), researched=SPELLS)
    assert any(c.extra == Tech.ARCHON_WARP for c in stage.commands) == merges


def arbiter(energy=110, **fields):
    return own("arbiter", 600, 1000, energy=energy, **fields)


def army(count=8):
    return block(own, "dragoon", count, 450, 960)


def tanks(y=980, **fields):
    return block(enemy, "sieged_tank", 4, 840, y, columns=2, **fields)


def test_stasis_takes_the_costliest_clump_not_the_largest():
    (at_px,) = casts(arbiter(), army(), tanks(), block(enemy, "marine", 9, 760, 800, spacing=20))
    assert math.dist(at_px, (858, 998)) < 40


def test_stasis_holds_back():
    assert not casts(arbiter(), army(), tanks(under_storm=True))
    assert not casts(arbiter(), army(), tanks(disabled=True))
    assert not casts(arbiter(), tanks()), "no army is left to gain by it"
    assert not casts(arbiter(), army(24), tanks()), "the fight is won anyway"


def test_a_dying_arbiter_settles_for_less():
    for hp, count in ((200, 0), (60, 1)):
        dying = arbiter(hp=hp, shields=0)
        assert (
            len(casts(dying, army(2), block(enemy, "goliath", 2, 720, 1000, target=dying))) == count
        )


def test_stasis_plugs_a_choke_to_cut_off_what_is_behind():
    def scene(game_map):
        door = block(enemy, "vulture", 2, 1024, 990, columns=1)
        behind = block(enemy, "goliath", 6, 1190, 960, columns=2, spacing=60)
        ours = own("arbiter", 800, 1000, energy=110), block(own, "dragoon", 6, 700, 960)
        return casts(*ours, door, behind, game_map=game_map)

    assert math.dist(scene(two_rooms(960))[0], (1024, 1008)) < 48
    assert not scene(None)


def test_the_field_goes_over_the_units_that_are_not_hidden_yet():
    first, second = arbiter(0), own("arbiter", 600, 1040)
    hidden = block(own, "dark_templar", 9, 300, 1000)
    stage = fought(
        first,
        second,
        hidden,
        block(own, "dragoon", 4, 700, 600),
        block(own, "dragoon", 3, 700, 1400),
    )
    assert stage.command_of(first).y < 700 and stage.command_of(second).y > 1300


def test_an_arbiter_under_fire_draws_back():
    flyer = arbiter(0)
    stage = fought(
        flyer, block(own, "zealot", 6, 700, 1000), enemy("goliath", 740, 960, target=flyer)
    )
    assert stage.action_of(flyer) == "cloak" and stage.command_of(flyer).x < 600


@pytest.mark.parametrize(
    ("order", "count", "recalls"),
    [
        (Drop((1700, 1000), None), 6, True),
        (Drop((1700, 1000), None), 2, False),
        (Drop((1700, 200), None), 6, False),
        (DefendArea((1700, 1000), None, (1900, 1000), 200), 6, False),
    ],
)
def test_recall_fetches_an_army_to_the_goal_of_a_drop(order, count, recalls):
    flyer = own("arbiter", 1680, 1000, energy=160)
    stage = Stage(flyer, army(count), researched=SPELLS)
    command = stage.fight(order, members=[flyer])[0]
    assert (command.extra == Tech.RECALL) == recalls
    assert not recalls or math.dist((command.x, command.y), (486, 978)) < 60


def recalls_cast(stage, order, members):
    return [c for c in stage.fight(order, 4, members) if c.extra == Tech.RECALL]


def test_recall_is_cast_over_a_building_at_the_goal():
    flyer = own("arbiter", 1700, 1000, energy=160)
    stage = Stage(flyer, army(6), enemy("comsat_station", 1700, 1000), researched=SPELLS)
    assert recalls_cast(stage, Drop((1700, 1000), None), [flyer])


@pytest.mark.parametrize(
    ("theirs", "energy", "recalls"),
    [
        ([("command_center", 1850)], 160, True),
        ([("command_center", 1850), ("sieged_tank", 1950)], 250, False),
        ([("command_center", 1850), *(("vulture", 1770 + 12 * i) for i in range(9))], 160, False),
        ([("vulture", 1850)], 160, False),
    ],
    ids=["at their base", "under a tank", "the last stasis", "in the field"],
)
def test_recall_brings_new_units_to_an_attack(theirs, energy, recalls):
    front = [own("arbiter", 1600, 1000, energy=energy), *block(own, "dragoon", 8, 1540, 960)]
    foes = [enemy(kind, x, 940 + x % 120) for kind, x in theirs]
    stage = Stage(front, army(6), foes, researched=(Tech.RECALL,))
    assert bool(recalls_cast(stage, AttackArea((1850, 1000), None), front)) == recalls


def test_web_covers_tanks_only_while_they_have_our_army_in_range():
    assert casts(own("corsair", 600, 1000, energy=130), army(), tanks())
    assert not casts(own("corsair", 600, 1000, energy=130), tanks())
