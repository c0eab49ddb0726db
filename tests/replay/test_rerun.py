import itertools
import json
import os
from contextlib import closing
from pathlib import Path

import pytest

from bot.agent import Agent
from bot.api import load_bot
from bot.arena import DEFAULT_MAP, DEFAULT_PARTNER, Arena, read_map
from bot.bridge.codes import Do
from bot.bridge.writer import Command
from bot.matches.installation import find_openbw
from bot.matches.launcher import Launcher
from bot.matches.session import Session
from bot.replay import Recording
from bot.replay.overlay import Overlay
from bot.replay.recorder import Recorder
from bot.runtime.budget import ClockBudget
from bot.runtime.errors import InputError
from bot.runtime.folders import Folders
from bot.runtime.settings import load_settings
from bot.runtime.trace import Layer
from tests.replay.staged import praetor
from tests.shared import SHARED, needs_shared

LAST_FRAME = 900
USERS_BOT = """
from bot import Bot

class Wanderer(Bot):
    race = "protoss"

    def on_frame(self):
        self.move(self.workers, (600, 600))
"""


def play(folder, watchers=(), last_frame=LAST_FRAME, bot=None):
    """In the arena, by a clock so hasty that the budget has to cut work."""
    arena = Arena(read_map(DEFAULT_MAP), DEFAULT_PARTNER, seed=3)
    session = Session(arena.transport(), load_settings(), Folders(*[folder] * 4), bot=bot)
    budget = ClockBudget(20, itertools.cycle([0, 0.001, 0.013, 0.002, 0.03]).__next__)
    path = folder / "game.rec"
    report = session.play(
        session.client.next_match(), 5, budget, [Recorder(path), *watchers], last_frame
    )
    assert not report.faults
    return path


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return play(tmp_path_factory.mktemp("played"))


@pytest.fixture
def openbw():
    try:
        return find_openbw(load_settings().openbw)
    except InputError as error:
        pytest.skip(str(error))


def rerun(capsys, *arguments):
    code, out, _ = praetor(capsys, "rerun", *arguments, "--json")
    verdict = json.loads(out)
    assert code == (0 if verdict["identical"] else 1)
    return verdict


def change_the_bot(monkeypatch, extra):
    """Adds `extra(agent, frame)` to each frame's commands."""
    step = Agent.step
    monkeypatch.setattr(
        Agent, "step", lambda bot, seen: [*step(bot, seen), *extra(bot, seen.frame)]
    )


def test_unchanged_code_gives_identical_commands(played, capsys):
    assert any(frame.commands for frame in Recording(played).frames())
    verdict = rerun(capsys, played)
    assert verdict["identical"] and verdict["first_difference"] is None
    assert verdict["last_frame"] == LAST_FRAME


def test_drawing_changes_no_decision(tmp_path, capsys):
    assert rerun(capsys, play(tmp_path, [Overlay(Layer)], 400))["identical"]


def test_changed_code_reports_the_first_difference(played, capsys, monkeypatch):
    change_the_bot(monkeypatch, lambda _, frame: [Command(Do.STOP, 9)] * (frame in (70, 90)))
    verdict = rerun(capsys, played)
    assert verdict["first_difference"] == {"frame": 70, "recorded": [], "now": ["#9 stop"]}
    assert rerun(capsys, played, "--until", 69)["identical"]
    assert rerun(capsys, played, "--until", 100, "--keep-going")["differing_frames"] == 2


def test_the_budgets_cuts_are_repeated(tmp_path, capsys, monkeypatch):
    change_the_bot(monkeypatch, lambda bot, _: [Command(Do.STOP, 9000 + bot.budget.grant(10, 1))])
    path = play(tmp_path, last_frame=50)
    assert any(frame.cuts for frame in Recording(path).frames())
    assert rerun(capsys, path)["identical"]


def test_a_saved_state_carries_on(played, staged_file, tmp_path, capsys):
    state = tmp_path / "bot.state"
    assert rerun(capsys, played, "--until", 600, "--save", state)["last_frame"] == 600
    verdict = rerun(capsys, played, "--restore", state)
    assert verdict["identical"] and verdict["frames"] == LAST_FRAME - 600
    assert "another game" in praetor(capsys, "rerun", staged_file, "--restore", state)[2]
    assert "not a state" in praetor(capsys, "rerun", played, "--restore", played)[2]
    state.write_bytes(state.read_bytes()[:200])
    assert "cut off" in praetor(capsys, "rerun", played, "--restore", state)[2]


def test_a_rerun_can_be_recorded_with_other_settings(played, tmp_path, capsys):
    again = tmp_path / "again.rec"
    rerun(capsys, played, "--until", 50, "--record", again, "--set", "economy.max_bases=2")
    assert Recording(again).briefing.settings.economy.max_bases == 2
    assert rerun(capsys, again)["last_frame"] == 50


def test_a_watched_replay_cannot_be_rerun(staged_file, capsys):
    code, _, error = praetor(capsys, "rerun", staged_file)
    assert code == 2 and "did not play" in error


@needs_shared
def test_an_openbw_game_is_recorded_viewed_and_rerun(tmp_path, capsys, openbw, open_page):
    """With a bot folder in PRAETOR_TEST_RIVAL this is a whole game, and otherwise a short one."""
    path, rival = tmp_path / "game.rec", os.environ.get("PRAETOR_TEST_RIVAL")
    game = ["--engine", "openbw", "--map", SHARED / "maps/ladder/python.scx", "--record", path]
    game += ["--opponent", rival] if rival else ["--frames", 500]
    report = json.loads(praetor(capsys, "play", *game, "--json")[1])
    verdict = rerun(capsys, path)
    assert verdict["identical"] and verdict["last_frame"] == report["frames"]

    page = open_page(Path(praetor(capsys, "view", path)[1].strip()))
    assert report["result"] in page.title()
    for frame in Recording(path).frames(0, None, report["frames"] // 5):
        page.fill("#scrub", str(frame.number))
        page.wait_for_selector(f'body[data-frame="{frame.number}"]')
        shown = (
            "async (n) => [...(await viewer.game.scene(n)).units.values()].map((u) => [u.id, u.x])"
        )
        expected = frame.observation.units[["id", "x"]].tolist()
        assert list(map(tuple, page.evaluate(shown, frame.number))) == expected

    replay = json.loads(praetor(capsys, "view", report["replay"], "--summary", "--json")[1])[
        "summary"
    ]
    assert replay["result"] == "watched" and replay["frames"] >= report["frames"]
    assert 0 in replay["first_seen"].values()


@needs_shared
def test_connect_watches_draws_on_and_records_a_replay(tmp_path, capsys, openbw):
    game = ["--engine", "openbw", "--map", SHARED / "maps/ladder/python.scx", "--frames", 100]
    replay = Path(json.loads(praetor(capsys, "play", *game, "--json")[1])["replay"])
    menu = {"auto_menu": "SINGLE_PLAYER", "map": "maps/game.rep"}
    with closing(Launcher(openbw, menu, {"maps/game.rep": replay})) as server:
        options = ["--overlay", "terrain,actions", "--record", tmp_path / "seen.rec", "--json"]
        _, out, _ = praetor(capsys, "connect", "--pid", server.pid, "--wait", 60, *options)
    assert json.loads(out)["result"] == "watched"
    last = Recording(tmp_path / "seen.rec").frame(100)
    assert last.pictures[Layer.TERRAIN].shapes
    assert any("minerals" in claim.action for claim in last.held.values())


def test_a_users_bot_is_named_and_rerun(tmp_path, capsys):
    file = tmp_path / "bot.py"
    file.write_text(USERS_BOT)
    path = play(tmp_path, last_frame=60, bot=load_bot(file))
    assert Recording(path).header["bot"] == "Wanderer"
    assert any(frame.commands for frame in Recording(path).frames())
    assert rerun(capsys, path, "--bot", file)["identical"]
    code, _, error = praetor(capsys, "rerun", path)
    assert code == 2 and "'Wanderer'" in error and "--bot" in error
