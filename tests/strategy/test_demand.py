import pytest

from bot.rules import Race, UnitType
from bot.strategy.demand import Demand
from tests.staging import Stage, block, enemy

ZEALOT, DRAGOON = UnitType.ZEALOT, UnitType.DRAGOON
EVEN = {ZEALOT: 1.0, DRAGOON: 1.0}


def demand_against(kind, count, race):
    stage = Stage(block(enemy, kind, count, 1400, 500, columns=8), race=race)
    demand = Demand(stage.look(), stage.agent.opponent)
    demand.update()
    return demand


@pytest.mark.parametrize(
    ("kind", "count", "race", "better", "worse"),
    [
        ("zergling", 60, Race.ZERG, ZEALOT, DRAGOON),  # explosive damage is halved on small units
        ("mutalisk", 12, Race.ZERG, DRAGOON, ZEALOT),
    ],
)
def test_the_mix_bends_towards_what_trades_best(kind, count, race, better, worse):
    shares = demand_against(kind, count, race).shares(EVEN)
    assert shares[better] > 1.1 * shares[worse] > 0


def test_dragoons_are_wanted_more_against_large_units_than_small():
    large, small = (demand_against(kind, 30, Race.ZERG) for kind in ("ultralisk", "zergling"))
    assert large.worth[DRAGOON] / large.worth[ZEALOT] > (small.worth[DRAGOON] / small.worth[ZEALOT])


def test_flyers_bring_anti_air_into_a_mix_that_has_none():
    assert demand_against("marine", 30, Race.TERRAN).shares({ZEALOT: 1}) == {ZEALOT: 1}
    shares = demand_against("wraith", 12, Race.TERRAN).shares({ZEALOT: 1})
    assert sum(shares.values()) - shares[ZEALOT] >= shares[ZEALOT]


def test_a_far_better_type_is_wanted_for_later():
    demand = demand_against("mutalisk", 20, Race.ZERG)
    answer = demand.for_later({ZEALOT: 1})
    assert answer in (UnitType.CORSAIR, UnitType.ARCHON)
    assert demand.for_later({ZEALOT: 1, answer: 1}) is None


def test_a_spire_counts_before_its_flyers_are_seen():
    before, after = (demand_against(kind, 1, Race.ZERG) for kind in ("spawning_pool", "spire"))
    assert after.air_share > before.air_share + 0.2
