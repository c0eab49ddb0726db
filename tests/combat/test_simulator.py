import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.combat import METHODS, Gap, choose_targets, matchups, profile, simulate
from bot.combat.simulator import Battle
from bot.rules import UnitType as U
from bot.rules import Upgrade, units
from tests.combat.armies import army, column

WHOLE_FIGHT = 1440


def margin(ours, theirs, choke=None):
    """From -1, when they lose nothing and we all, to 1."""
    outcome = simulate(ours, theirs, WHOLE_FIGHT, choke)
    return outcome.end[0] / outcome.start[0] - outcome.end[1] / outcome.start[1]


def damage(ours, theirs, frames):
    """What each of their fighters loses."""
    full = theirs.fighters["hp"] + theirs.fighters["shields"]
    return full - simulate(ours, theirs, frames).their_health


@pytest.mark.parametrize("kind", [U.ZEALOT, U.DRAGOON, U.MARINE])
def test_equal_armies_draw_and_a_larger_one_wins(kind):
    theirs = army(column(kind, 8, 2300))
    assert abs(margin(army(column(kind, 8, 2000)), theirs)) < 0.2
    assert margin(army(column(kind, 12, 2000)), theirs) > 0.4


@pytest.mark.parametrize(
    ("kind", "expected"), [(U.ZERGLING, 10), (U.HYDRALISK, 15), (U.ULTRALISK, 19), (U.ZEALOT, 20)]
)
def test_one_dragoon_shot_by_size_armour_and_shields(kind, expected):
    victim = army(column(kind, 1, 2100, stunned=True))
    (lost,) = damage(army(column(U.DRAGOON, 1, 2000)), victim, 24)
    assert lost == pytest.approx(expected, abs=0.6)  # it regenerates a little


@pytest.mark.parametrize(
    "upgrade",
    [Upgrade.PROTOSS_GROUND_WEAPONS, Upgrade.PROTOSS_GROUND_ARMOR, Upgrade.PROTOSS_PLASMA_SHIELDS],
)
def test_upgrades_win_a_mirror(upgrade):
    ours = army(column(U.ZEALOT, 8, 2000), levels={upgrade: 3})
    assert margin(ours, army(column(U.ZEALOT, 8, 2300))) > 0.1


def test_range_decides_who_can_shell_a_bunker():
    dragoon = column(U.DRAGOON, 1, 1765)
    bunker = army(column(U.BUNKER, 1, 2000, ammo=4))
    assert simulate(army(dragoon), bunker, 480).our_health == 0
    outcome = simulate(army(dragoon, levels={Upgrade.SINGULARITY_CHARGE: 1}), bunker, 480)
    assert outcome.our_health == 180 and outcome.their_health < 100


def test_a_sieged_tank_cannot_hit_inside_its_minimum_range():
    tank = army(column(U.SIEGED_TANK, 1, 2000))
    assert damage(tank, army(column(U.ZEALOT, 1, 2040, stunned=True)), 96) == 0
    assert damage(tank, army(column(U.ZEALOT, 1, 2300, stunned=True)), 96) > 50
    assert damage(tank, army(column(U.ZEALOT, 1, 2500, stunned=True)), 96) == 0


def test_splash_hurts_a_clump_and_a_tanks_own_friends():
    def hurt(spacing_px):
        marines = army(column(U.MARINE, 5, 2200, spacing_px=spacing_px, stunned=True))
        return (damage(army(column(U.REAVER, 1, 2000, ammo=1)), marines, 96) > 0).sum()

    assert hurt(20) >= 3 and hurt(200) == 1
    terran = army(column(U.SIEGED_TANK, 1, 2300), column(U.SCV, 1, 2020, stunned=True))
    assert damage(army(column(U.ZEALOT, 1, 2000, stunned=True)), terran, 48)[1] > 0


def test_a_choke_lets_few_hold_many():
    zealots = army(column(U.ZEALOT, 2, 1990, spacing_px=24))
    lings = army(*(column(U.ZERGLING, 4, x, spacing_px=20) for x in (2150, 2175, 2200)))
    assert margin(zealots, lings, Gap((2060, 2000), 40)) > margin(zealots, lings) + 0.3


def test_shots_miss_uphill():
    def lost(height):
        victim = army(column(U.ULTRALISK, 1, 2100, stunned=True, height=height))
        return damage(army(column(U.DRAGOON, 1, 2000)), victim, 240)[0]

    assert lost(2) / lost(0) == pytest.approx(0.53, abs=0.02)
    assert lost(1) == lost(0)


def test_cloaked_units_are_safe_until_a_detector_is_near():
    templar, dragoons = (
        army(column(U.DARK_TEMPLAR, 2, 2000, hidden=True)),
        column(U.DRAGOON, 5, 2200),
    )
    assert margin(templar, army(dragoons)) == 1
    assert margin(templar, army(dragoons, column(U.OBSERVER, 1, 2200))) < -0.3


def test_medics_heal_while_they_have_energy():
    def marines(energy):
        return army(column(U.MARINE, 8, 2000), column(U.MEDIC, 3, 1970, energy=energy))

    zealots = army(column(U.ZEALOT, 4, 2300))
    assert margin(marines(200), zealots) > margin(marines(0), zealots) + 0.05


@pytest.mark.parametrize("kind", [U.CARRIER, U.REAVER, U.BUNKER])
def test_an_empty_hangar_does_no_harm(kind):
    victim = army(column(U.ULTRALISK, 1, 2120, stunned=True))
    lost = [damage(army(column(kind, 1, 2000, ammo=n)), victim, 240)[0] for n in (0, 1, 3)]
    assert 0 == lost[0] < lost[1] < lost[2]


def test_what_cannot_be_hit_is_not():
    zealots = army(column(U.ZEALOT, 4, 2000))
    assert not damage(zealots, army(column(U.OVERLORD, 1, 2030)), 240).any()
    assert not damage(zealots, army(column(U.MARINE, 1, 2030, disabled=True)), 240).any()
    swarmed = army(column(U.ULTRALISK, 1, 2100, stunned=True, under_swarm=True))
    assert not damage(army(column(U.DRAGOON, 4, 2000)), swarmed, 240).any()
    assert damage(zealots, swarmed, 240).any()


def test_a_fight_in_parts_equals_the_whole():
    armies = army(column(U.DRAGOON, 6, 2000)), army(column(U.HYDRALISK, 9, 2300))
    battle = Battle(*armies)
    for _ in range(3):
        battle.advance(48)
    assert battle.outcome().end == simulate(*armies, 144).end


def test_tables_follow_upgrades():
    plain, ranged = army().levels, army(levels={Upgrade.SINGULARITY_CHARGE: 1}).levels
    assert [profile(levels).ground_range_px[U.DRAGOON] for levels in (plain, ranged)] == [128, 192]
    frames = matchups(plain, plain)
    assert frames[U.ZEALOT, U.ZERGLING] == 3 * 22
    assert frames[U.ZEALOT, U.MUTALISK] == np.inf


def test_an_unknown_type_is_refused():
    strange = column(U.ZEALOT, 1, 2000)
    strange["type"] = units.COUNT
    with pytest.raises(ValueError, match="unknown unit type"):
        simulate(army(strange), army(), 96)


_COLUMNS = st.builds(
    column,
    st.integers(0, units.COUNT - 1),
    st.integers(1, 5),
    st.integers(1900, 2200),
    spacing_px=st.integers(0, 60),
    ammo=st.integers(0, 10),
    energy=st.integers(0, 250),
    **dict.fromkeys(("hidden", "burrowed", "disabled", "inside", "repairing"), st.booleans()),
)
_ARMIES = st.lists(_COLUMNS, max_size=6).map(lambda columns: army(*columns))


@given(_ARMIES, _ARMIES, st.sampled_from([None, Gap((2050, 2000), 64)]), st.sampled_from(METHODS))
def test_any_armies_give_sound_answers(ours, theirs, choke, method):
    before = ours.fighters.copy()
    outcome = simulate(ours, theirs, 480, choke)
    kinds = before["type"]
    full = np.maximum(units.MAX_HP[kinds], 1) + units.MAX_SHIELDS[kinds]
    assert np.isfinite(outcome.end).all()
    assert ((outcome.our_health >= 0) & (outcome.our_health <= full)).all()
    targets = choose_targets(ours, theirs, np.full(len(before), -1, np.int32), method, 32, 1)
    assert ((targets >= -1) & (targets < len(theirs.fighters))).all()
    assert (ours.fighters == before).all()
