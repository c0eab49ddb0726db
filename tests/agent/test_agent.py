import json
from unittest.mock import Mock

import pytest

from bot.agent import Briefing, brief, check_settings, debrief
from bot.agent.briefing import STAGES
from bot.rules import Race, UnitType
from bot.runtime.errors import InputError
from bot.runtime.folders import Folders
from bot.runtime.settings import load_settings
from tests.agent.games import COVE, ArenaGame, settled
from tests.staging import Stage, own

PLAY_ON = "runtime.fatal_errors=false"
WORK = {"bot": "on_frame", "economy": "work"}


@pytest.mark.parametrize("broken", STAGES)
def test_a_broken_stage_is_logged_once_and_the_others_play_on(broken):
    game = ArenaGame(COVE, settled(COVE), settings=[PLAY_ON])
    spies = {}
    for stage in STAGES:
        part, method = getattr(game.agent, stage), WORK.get(stage, "update")
        spies[stage] = Mock(wraps=getattr(part, method))
        setattr(part, method, spies[stage])
    spies[broken].side_effect = lambda *_: 1 / 0
    game.run(30)
    assert [spy.call_count for spy in spies.values()] == [30] * len(STAGES)
    (note,) = (note for note in game.notes if note.kind == "error")
    assert game.agent.errors == 30 and note.frame == 1
    assert note.text.startswith(f"{broken}: ZeroDivisionError")


def test_the_economy_grows_through_faults_in_every_stage():
    game = ArenaGame(COVE, settings=[PLAY_ON, f"runtime.inject_faults={','.join(STAGES)}"])
    game.run(1999)
    assert game.agent.errors == 20 * len(STAGES) and len(game.noted("error")) == len(STAGES)
    assert game.world.counts[UnitType.PROBE] >= 8 and game.world.counts[UnitType.PYLON]


def test_faults_can_be_made_fatal():
    with pytest.raises(RuntimeError, match="injected"):
        Stage(settings=["runtime.inject_faults=tactics"]).play(100)


def test_a_slow_frame_names_its_slowest_stage(monkeypatch):
    stage, clock = Stage(own("probe", 500, 500)), Mock(return_value=0.0)
    monkeypatch.setattr("time.perf_counter", clock)
    stage.play(20)
    assert not [note for note in stage.trace.notes if note.kind == "slow"]
    stage.agent.economy.work = lambda stance: setattr(clock, "return_value", 0.5)
    stage.play()
    (slow,) = (note.text for note in stage.trace.notes if note.kind == "slow")
    assert slow == "500 ms, 500 of them in economy"


@pytest.mark.parametrize("survivor", ["probe", "nexus", "zealot", "pylon"])
def test_it_plays_on_with_next_to_nothing(survivor):
    stage = Stage(own(survivor, 224, 1072))
    stage.play(50)
    stage.frame = 20_000
    stage.play(50)
    assert stage.agent.errors == 0


def test_a_briefing_carries_the_catalog_and_history_through_json(tmp_path):
    game, folders = Stage(race=Race.ZERG).game, Folders.tournament(tmp_path)
    first = brief(game, load_settings(), 7, folders)
    debrief(game, first, {"opening": "any", "won": False}, folders)
    second = brief(game, load_settings(), 7, folders)
    stored = Briefing.from_plain(json.loads(json.dumps(second.to_plain())))
    assert stored == second and len(stored.history) == 1
    assert stored.catalog().strategies == Briefing(first.settings, 7).catalog().strategies


def test_without_learning_nothing_is_read_or_written(tmp_path):
    game, folders = Stage().game, Folders.tournament(tmp_path)
    briefing = brief(game, load_settings(None, ["strategy.learn=false"]), 0, folders)
    debrief(game, briefing, {"opening": "any", "won": True}, folders)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("setting", "nearest"),
    [("strategy.opening=versus_zreg", "versus_zerg"), ("runtime.inject_faults=mikro", "micro")],
)
def test_a_bad_name_is_caught_before_the_match(setting, nearest):
    with pytest.raises(InputError, match=f"the nearest is '{nearest}'"):
        check_settings(load_settings(None, [setting]))
