import pytest

from bot import races
from bot.rules import Race
from bot.rules.races import RACE_TYPES
from bot.runtime.errors import InputError
from bot.strategy import Catalog, read_documents
from tests.matches.helpers import SCENARIO, needs_openbw, run_praetor


@pytest.mark.parametrize("race", ["terran", "zerg", "random"])
def test_each_race_wins_the_default_game(capsys, race):
    game = run_praetor(capsys, "play", "--race", race)
    assert (game["result"], game["errors"], game["stalls"]) == ("win", 0, [])
    assert game["race"] == game["lesson"]["race"] and race in (game["race"], "random")


@needs_openbw
@pytest.mark.parametrize("race", ["terran", "zerg"])
def test_each_race_destroys_an_idle_opponent_on_openbw(capsys, race):
    where = ("--engine", "openbw", "--map", SCENARIO, "--frames", 16_000)
    game = run_praetor(capsys, "play", "--race", race, "--opponent-race", "zerg", *where)
    assert (game["result"], game["errors"]) == ("win", 0)


@pytest.mark.parametrize("ours", RACE_TYPES)
@pytest.mark.parametrize("theirs", RACE_TYPES)
def test_each_matchup_has_three_openings_and_open_play(ours, theirs):
    catalog = Catalog(read_documents("", ours), races.part(ours, "strategy"))
    assert len([one for one in catalog.strategies.values() if theirs in one.against]) >= 3
    assert catalog.named(f"versus_{theirs.name.lower()}").army
    assert Race.UNKNOWN in catalog.openings_against(Race.UNKNOWN)[0].against


def test_another_races_opening_is_refused(capsys):
    with pytest.raises(InputError, match="nexus_first"):
        run_praetor(capsys, "play", "--race", "zerg", "--set", "strategy.opening=nexus_first")


def test_a_nine_pool_comes_before_its_overlord(capsys):
    opening = ("--set", "strategy.opening=one_hatch_mutalisks")
    game = run_praetor(capsys, "play", "--race", "zerg", "--frames", 2200, *opening)
    done = {step["step"]: step["frame"] for step in game["build"] if step["state"] == "done"}
    assert done["9 - Pool"] < done["8 - Overlord"]
