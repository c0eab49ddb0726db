import json
import pickle
import threading
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from bot.lab import workers
from bot.lab.games import GameJob, Played
from bot.lab.ladder import standings
from bot.lab.ladder.plan import Plan
from bot.lab.ladder.store import open_store
from bot.matches.fixture import Outcome, Showing
from bot.matches.game import Fixture, check
from bot.matches.rivals import Rival
from bot.matches.session import Report
from bot.replay import Recording
from bot.runtime.errors import InputError
from bot.runtime.folders import Folders
from bot.runtime.settings import load_settings
from tests.matches.helpers import (
    SCENARIO,
    bot_folder,
    needs_openbw,
    run_praetor,
    start_praetor,
    until,
)

FIXTURE = Fixture("arena", "duel", "idle", load_settings(), frames=20)


def run_job(fixture, seconds):
    return workers.run_job(pickle.dumps(GameJob(check(fixture))), seconds)


def test_a_killed_ladder_plays_no_game_twice_and_loses_none(capsys):
    command = ("ladder", "--opponent", "idle", "marines", "--games", 4, "--frames", 200)
    with start_praetor(*command) as ladder:
        path = until(lambda: next(Folders.local().replays.glob("*/games.jsonl"), None))
        until(lambda: path.read_bytes().count(b"\n") >= 3)
        ladder.kill()
    finished = path.read_bytes()
    assert finished.count(b"\n") < 8
    path.write_bytes(finished + b'{"opponent": "id')

    summary = run_praetor(capsys, *command, "--jobs", 2)
    assert path.read_bytes().startswith(finished)
    rows = [json.loads(line) for line in path.read_bytes().splitlines()]
    assert sorted((row["opponent"], row["game"]) for row in rows) == [
        (name, game) for name in ("idle", "marines") for game in (1, 2, 3, 4)
    ]
    assert [line["draws"] for line in summary["opponents"]] == [4, 4]
    maps = [row["map"] for row in summary["games"][:4]]
    assert maps == ["crossroads", "duel", "lagoon", "crossroads"]
    assert len(list(Recording(path.parent / rows[0]["recording"]).frames())) == 201
    assert "marines" in (path.parent / "results.html").read_text()


def test_two_settings_meet_on_a_dask_cluster(capsys):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", **options) as cluster:
        arguments = ("--scheduler", cluster.scheduler_address, "--games", 2, "--frames", 20)
        summary = run_praetor(capsys, "ladder", "--versus", "easy", *arguments)
    assert [(line["name"], line["draws"]) for line in summary["opponents"]] == [("self", 2)]
    assert summary["head_to_head"]["stronger"] is None
    assert Path(summary["folder"], summary["games"][0]["recording"]).exists()


def test_a_hung_game_and_a_dead_worker_are_survived():
    endless = replace(FIXTURE, frames=10**6, opponent="self")
    before = set(psutil.Process().children())

    def kill_the_worker():
        (process,) = until(lambda: set(psutil.Process().children()) - before)
        process.kill()

    try:
        threading.Thread(target=kill_the_worker).start()
        assert run_job(endless, 600).crashed == "praetor"
        assert run_job(FIXTURE, 600).value.outcome.report.frames == 20
        assert run_job(endless, 0.2).crashed == "timeout"
    finally:
        workers.POOL.close()
    assert set(psutil.Process().children()) == before


@needs_openbw
def test_a_rivals_crash_is_a_crash(capsys, tmp_path):
    rival = bot_folder(tmp_path / "rival", '{"name": "../<b>", "race": "zerg"}')
    arguments = ("--engine", "openbw", "--maps", SCENARIO.parent, "--games", 1)
    summary = run_praetor(capsys, "ladder", "--opponent", rival, *arguments)
    (line,) = summary["opponents"]
    assert (line["wins"], line["crashes"], line["win_rate"]) == (0, 1, None)
    assert summary["games"][0]["log"].startswith("games/____b_-1/")
    assert "<b>" not in Path(summary["folder"], "results.html").read_text()


def test_a_rivals_write_folder_reaches_its_read_folder(tmp_path):
    plan = Plan.gauntlet(FIXTURE, ["idle"], ["duel"], 2)
    plan.pairs = [(plan.pairs[0][0], Rival(name, "zerg")) for name in ("one", "other")]
    first, other, second, _ = plan.pairings()
    outcome = Outcome(Report("one", "duel", 0), [Showing(name, "zerg") for name in "ab"], {})
    with open_store(tmp_path, plan) as store:
        for files in ({"a": b"1", "sub/b": b"1"}, {"a": b"2"}):
            store.add(first, workers.Result(Played(outcome, [{}, files])))
        assert store.job(second).learning[1] == {"a": b"2", "sub/b": b"1"}
        assert store.job(other).learning == ({}, {})


def test_a_folder_holds_one_ladder(tmp_path):
    plan = Plan.gauntlet(FIXTURE, ["idle"], ["duel"], 1)
    busy = pytest.raises(InputError, match="another ladder")
    with open_store(tmp_path, plan), busy, open_store(tmp_path, plan):
        pass
    easy = Plan.gauntlet(replace(FIXTURE, settings=load_settings("easy")), ["idle"], ["duel"], 1)
    with pytest.raises(InputError, match="other settings"), open_store(tmp_path, easy):
        pass


def test_intervals_match_published_values():
    assert standings.wilson_interval(8, 10) == (0.49, 0.943)
    assert standings.wilson_interval(0, 20) == (0, 0.161)


def test_only_our_own_crashes_count_against_us():
    rows = [{"result": "win"}, *({"result": "crash", "crashed": by} for by in ("rival", "praetor"))]
    assert standings.tally("", rows)["win_rate"] == 0.5


@pytest.mark.parametrize(("wins", "stronger"), [(17, "A"), (12, None), (3, "B")])
def test_settings_are_told_apart_only_by_a_clear_margin(wins, stronger):
    rows = [{"result": "win" if game < wins else "loss"} for game in range(20)]
    assert standings.head_to_head(rows)["stronger"] == stronger
