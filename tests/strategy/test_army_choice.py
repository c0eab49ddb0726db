"""The mix, as simulated fights bend it and add to it."""

import pytest

from bot.bridge.observation import Stock
from bot.rules import Race, UnitType
from bot.testing import Stage, block, enemy

ZEALOT, DRAGOON = UnitType.ZEALOT, UnitType.DRAGOON
EVEN = {ZEALOT: 1.0, DRAGOON: 1.0}


def choice_against(army, race, weights=EVEN, supply=60):
    cast = [
        block(enemy, kind, n, 1400, 100 + 400 * i, 8) for i, (kind, n) in enumerate(army.items())
    ]
    stage = Stage(*cast, enemy_race=race)
    stage.stock = Stock(0, 0, 2 * supply, 400)
    stage.look()
    choice = stage.agent.strategy.choice
    for _ in range(8):
        choice.update(weights)
    return stage, choice


@pytest.mark.parametrize(
    ("kind", "count", "race", "better", "worse"),
    [
        ("zergling", 60, Race.ZERG, ZEALOT, DRAGOON),  # explosive damage is halved on small units
        ("mutalisk", 12, Race.ZERG, DRAGOON, ZEALOT),
        ("siege_tank", 20, Race.TERRAN, ZEALOT, DRAGOON),
        ("vulture", 40, Race.TERRAN, DRAGOON, ZEALOT),
    ],
)
def test_the_mix_bends_towards_what_trades_best(kind, count, race, better, worse):
    shares = choice_against({kind: count}, race)[1].shares(EVEN)
    assert shares[better] > 1.1 * shares[worse] > 0


def test_flyers_bring_anti_air_into_a_mix_that_has_none():
    zealots = {ZEALOT: 1}
    assert choice_against({"marine": 30}, Race.TERRAN, zealots)[1].shares(zealots) == zealots
    shares = choice_against({"wraith": 12}, Race.TERRAN, zealots)[1].shares(zealots)
    assert sum(shares.values()) - shares[ZEALOT] >= shares[ZEALOT]


@pytest.mark.parametrize(
    ("army", "race", "answers"),
    [
        ({"mutalisk": 20}, Race.ZERG, {UnitType.CORSAIR, UnitType.ARCHON, UnitType.HIGH_TEMPLAR}),
        ({"siege_tank": 20, "vulture": 20}, Race.TERRAN, {UnitType.CARRIER}),
        ({"hydralisk": 50}, Race.ZERG, {UnitType.HIGH_TEMPLAR, UnitType.REAVER}),
    ],
)
def test_a_far_better_type_joins_a_full_army_one_at_a_time(army, race, answers):
    assert not choice_against(army, race)[1].newcomers
    _, choice = choice_against(army, race, supply=200)
    for _ in range(8):
        choice.update(EVEN)
    (newcomer,) = choice.newcomers
    assert newcomer in answers and choice.shares(EVEN)[newcomer] > 0.2


def test_goliaths_keep_carriers_out():
    _, choice = choice_against({"goliath": 40}, Race.TERRAN, supply=200)
    assert UnitType.CARRIER not in choice.newcomers


def test_a_spire_counts_before_its_flyers_are_seen():
    before, after = (choice_against({kind: 1}, Race.ZERG)[1] for kind in ("spawning_pool", "spire"))
    assert after.air_share > before.air_share + 0.2
