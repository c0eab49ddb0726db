import numpy as np
import pytest

from bot.combat import DEFAULT_EVALUATIONS, METHODS, choose_targets
from bot.rules import UnitType as U
from tests.combat.armies import army, column

SEARCHES = ("climb", "anneal", "genetic")
any_method = pytest.mark.parametrize("method", METHODS)
careful_method = pytest.mark.parametrize("method", ["threat", *SEARCHES])


def choose(ours, theirs, method, current=None, evaluations=DEFAULT_EVALUATIONS, seed=1):
    current = np.array(current or [-1] * len(ours), np.int32)
    return choose_targets(army(ours), army(*theirs), current, method, evaluations, seed).tolist()


@any_method
def test_only_what_can_be_hit_is_chosen(method):
    zealot = column(U.ZEALOT, 1, 2000)
    safe = [
        column(U.MUTALISK, 1, 2020),
        column(U.DARK_TEMPLAR, 1, 2020, hidden=True),
        column(U.MARINE, 1, 2020, disabled=True),
    ]
    assert choose(zealot, [], method) == choose(zealot, safe, method) == [-1]
    assert choose(zealot, [*safe, column(U.PYLON, 1, 2300)], method) == [3]


@any_method
def test_soldiers_come_before_workers_and_buildings(method):
    theirs = [column(U.SUPPLY_DEPOT, 1, 2080), column(U.SCV, 1, 2060), column(U.MARINE, 1, 2120)]
    assert choose(column(U.DRAGOON, 1, 2000), theirs, method) == [2]
    assert choose(column(U.DRAGOON, 1, 2000), theirs[:2], method) == [1]


@careful_method
def test_the_wounded_die_first_without_overkill(method):
    theirs = [column(U.DRAGOON, 1, 2100, y=1980), column(U.DRAGOON, 1, 2100, hp=10, shields=0)]
    assert sorted(choose(column(U.DRAGOON, 4, 2000), theirs, method)) == [0, 0, 0, 1]


@careful_method
def test_damage_types_count(method):
    theirs = [column(U.DRAGOON, 1, 2100, shields=0), column(U.ZEALOT, 1, 2100, y=2040, shields=0)]
    assert choose(column(U.DRAGOON, 1, 2000), theirs, method) == [0]
    assert choose(column(U.VULTURE, 1, 2000), theirs, method) == [1]


@careful_method
@pytest.mark.parametrize("held", [0, 1, 2])
def test_a_target_is_kept_among_equals(method, held):
    theirs = [column(U.DRAGOON, 3, 2100)]
    assert choose(column(U.DRAGOON, 1, 2000, cooldown=12), theirs, method, [held]) == [held]


@any_method
@pytest.mark.parametrize(("cooldown", "expected"), [(29, 0), (12, 1), (2, 0)])
def test_a_better_target_waits_for_a_shot_that_is_imminent_or_flying(method, cooldown, expected):
    theirs = [column(U.DRAGOON, 1, 2100, y=1980), column(U.DRAGOON, 1, 2100, hp=10, shields=0)]
    assert choose(column(U.DRAGOON, 1, 2000, cooldown=cooldown), theirs, method, [0]) == [expected]


@careful_method
def test_nobody_walks_past_an_equal_target(method):
    theirs = [column(U.ZEALOT, 1, 2300), column(U.ZEALOT, 1, 2030)]
    assert choose(column(U.ZEALOT, 1, 2000), theirs, method) == [1]


@pytest.mark.parametrize("method", SEARCHES)
def test_a_search_is_repeatable_and_can_stop_at_once(method):
    ours = column(U.DRAGOON, 8, 2000, spacing_px=20)
    theirs = [column(U.HYDRALISK, 8, 2090, spacing_px=20, hp=np.arange(10, 90, 10))]
    by_rule = choose(ours, theirs, "threat")
    assert choose(ours, theirs, method, evaluations=0) == by_rule
    searched = choose(ours, theirs, method, evaluations=500)
    assert searched == choose(ours, theirs, method, evaluations=500) != by_rule


def test_the_randomised_rule_follows_its_seed():
    ours, theirs = column(U.DRAGOON, 1, 2000), [column(U.DRAGOON, 3, 2100)]
    assert {choose(ours, theirs, "random", seed=seed)[0] for seed in range(30)} == {0, 1, 2}


def test_an_unknown_method_is_refused():
    with pytest.raises(ValueError, match="anneal"):
        choose(column(U.ZEALOT, 1, 2000), [], "best")
