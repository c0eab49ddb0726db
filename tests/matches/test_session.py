import gc
from dataclasses import replace
from pathlib import Path

import pytest

from bot.agent import Agent
from bot.arena import DEFAULT_MAP, Arena, read_map
from bot.bridge.codes import GameCommand
from bot.matches import log
from bot.matches import referee as referee_module
from bot.matches.referee import LIMITS, Limits, Referee
from bot.matches.session import Session, Watcher
from bot.runtime.budget import Budget
from bot.runtime.folders import Folders
from bot.runtime.settings import load_settings


def play(watchers=(), overrides=(), folders=None, referee=None):
    transport = Arena(read_map(DEFAULT_MAP), "idle", 0).transport()
    session = Session(transport, load_settings(None, overrides), folders or Folders.local())
    return session.play(session.client.next_match(), 0, Budget(), watchers, 30, referee)


class Diary(Watcher):
    def __init__(self):
        self.entries = []

    def start(self, agent, client):
        self.entries.append("start")

    def after_frame(self, observation, commands, ms):
        self.entries.append((observation.frame, gc.isenabled()))

    def end(self, report):
        self.entries.append(report.result)


class Failing(Diary):
    def __init__(self, error):
        super().__init__()
        self.error = error

    def before_frame(self, observation):
        raise self.error


def test_a_watcher_sees_every_frame_while_collection_is_manual():
    diary = Diary()
    report = play([diary])
    assert diary.entries == ["start", *((frame, False) for frame in range(31)), "draw"]
    assert (report.frames, report.errors) == (30, 0)
    assert 0 < report.frame_ms["mean"] <= report.frame_ms["max"]
    assert gc.isenabled()


@pytest.mark.parametrize(("error", "errors"), [(ValueError("bug"), 1), (OSError(28, "full"), 0)])
def test_a_failing_watcher_is_dropped_and_the_game_goes_on(error, errors):
    failing, diary = Failing(error), Diary()
    report = play([failing, diary])
    assert (failing.entries, len(diary.entries)) == (["start"], 33)
    assert (report.frames, report.errors, len(report.faults)) == (30, errors, 1)


def test_an_escaped_exception_is_counted_each_time_and_logged_once(monkeypatch):
    monkeypatch.setattr(Agent, "step", lambda *_: 1 / 0)
    assert play().errors == 31
    assert (Folders.local().write / "praetor.log").read_text().count("frame 0 error: step") == 1
    diary = Diary()
    with pytest.raises(ZeroDivisionError):
        play([diary], ["runtime.fatal_errors=true"])
    assert diary.entries[-1] == "crash"


def test_unwritable_folders_cost_nothing(tmp_path):
    (tmp_path / "file").touch()
    nowhere = tmp_path / "file" / "folder"
    report = play(folders=Folders(nowhere, nowhere, nowhere, nowhere))
    assert (report.frames, report.errors) == (30, 0)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_costs_nothing(tmp_path):
    (tmp_path / "praetor.log").symlink_to("/dev/full")
    report = play(folders=replace(Folders.local(), write=tmp_path))
    assert (report.frames, report.errors) == (30, 0)


def test_the_log_is_bounded_and_keeps_the_newest(tmp_path):
    for number in range(1000):
        log.Log(tmp_path).write(f"{number} " + "x" * 9000)
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 2.1 * log.MAX_BYTES
    assert (tmp_path / "praetor.log").read_text().splitlines()[-1].startswith("999 ")


def test_a_breach_loses_the_game():
    report = play(referee=Referee(Limits(((0, 3),))))
    assert (report.result, report.breaches) == ("loss", ["3 frames over 0 ms, by frame 12"])


@pytest.mark.parametrize(
    ("venue", "ms", "frame"),
    [("aiide", 56, 329), ("cog", 1001, 19), ("sscait", 86, 329), ("sscait", 10_001, 10)],
)
def test_the_referee_counts_as_the_venue_does(venue, ms, frame):
    referee = Referee(LIMITS[venue])
    assert next(at for at in range(1000) if referee.breaches(at, ms * (at > 4), 0)) == frame


def test_the_referee_holds_back():
    for referee in (Referee(LIMITS["sscait"]), Referee(LIMITS["aiide"], by_cpu=True)):
        assert not any(referee.breaches(frame, 85, 55) for frame in range(1000))
    basil = Referee(LIMITS["basil"], by_cpu=True)
    assert not basil.breaches(10, 0, 29 * 60_000)
    assert basil.breaches(11, 0, 61_000) == ["over 30 minutes, by frame 11"]


def test_a_loss_at_a_venues_frame_limit_is_learnt_by_the_score(monkeypatch):
    class Ahead(Watcher):
        def start(self, agent, client):
            monkeypatch.setattr(referee_module, "_HOUR_FRAMES", 20)
            monkeypatch.setattr(referee_module.Score, "leads", True)
            self.client = client

        def after_frame(self, observation, commands, ms):
            if observation.frame == 22:  # as a tournament module does
                self.client.writer.game_command(GameCommand.LEAVE_GAME)

    report = play([Ahead()])
    assert (report.result, report.lesson["won"]) == ("loss", True)
