import subprocess
import sys

import pytest

from bot.matches.installation import find_archives
from bot.matches.rivals import read_rival
from bot.replay import Recording
from bot.runtime.errors import InputError
from bot.runtime.settings import OpenBWSettings
from tests.matches.helpers import ROOT, bot_folder, run_praetor

SERVER = """
from bot.arena import Arena, read_map, serve
def surrender(memory):
    if memory.number("frameCount") == 20:
        Writer(memory).game_command(GameCommand.LEAVE_GAME)
from bot.bridge.writer import GameCommand, Writer
games = [Arena(read_map("duel"), "quitter", seed, surrender) for seed in (1, 2)]
serve(*games, listed=False, ready=lambda: print(flush=True))
"""


def test_equal_seeds_give_equal_games(capsys, tmp_path):
    def commands(seed):
        path = tmp_path / "game.rec"
        game = run_praetor(capsys, "play", "--seed", seed, "--frames", 300, "--record", path)
        assert (game["result"], game["frames"], game["errors"]) == ("draw", 300, 0)
        assert game["peak_rss_mb"] > 0
        return [frame.commands for frame in Recording(path).frames()]

    assert commands(3) == commands(3)


def test_the_bot_plays_itself_in_the_arena(capsys):
    game = run_praetor(capsys, "play", "--opponent", "SELF", "--frames", 50)
    assert (game["opponent"], game["frames"], game["errors"]) == ("self", 50, 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --opponent idel", "nearest is 'idle'"),
        ("play --opponent .", "only with --engine openbw"),
        ("play --map nowhere", "unknown map"),
        ("play --map missing.scx", "missing.scx"),
        ("play --frames 0", "--frames"),
        ("play --engine openbw --set openbw.launcher=missing", "launcher"),
        ("connect --pid 4194305", "not a BWAPI server"),
        ("ladder", "--opponent"),
        ("ladder --opponent idle IDLE", "two opponents"),
        ("ladder --opponent idle --maps bot", "holds no map"),
    ],
)
def test_bad_input_is_refused_in_one_line(capsys, monkeypatch, arguments, cause):
    monkeypatch.chdir(ROOT)
    with pytest.raises(InputError, match=cause):
        run_praetor(capsys, *arguments.split())


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no /dev/shm")
def test_connect_plays_each_match_of_a_connection(capsys):
    command = [sys.executable, "-c", SERVER]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()
            report = run_praetor(capsys, "connect", "--pid", server.pid, "--speed", 0)
        finally:
            server.terminate()
    assert [game["result"] for game in report["matches"]] == ["win", "win"]
    assert (report["opponent"], report["errors"]) == ("quitter", 0)


def test_the_doctor_says_how_to_get_what_is_missing(capsys, tmp_path):
    report = run_praetor(capsys, "doctor", "--set", f"openbw.data={tmp_path}")
    checks = {check["name"]: check for check in report["checks"]}
    assert checks["numba"]["ok"] and not checks["game data"]["ok"]
    assert "StarDat.mpq" in checks["game data"]["detail"]
    assert "OPENBW_MPQ_PATH" in checks["game data"]["advice"]


def test_a_retail_folder_is_read_in_any_letter_case(tmp_path):
    for name in ("STARDAT.MPQ", "broodat.mpq", "patch_rt.mpq"):
        (tmp_path / name).touch()
    archives = find_archives(OpenBWSettings("", str(tmp_path)))
    assert archives["StarDat.mpq"] == tmp_path / "STARDAT.MPQ"


def test_a_bot_folder_is_read_as_people_save_it(tmp_path):
    rival = read_rival(bot_folder(tmp_path, '\ufeff{\r\n\t"Name": "X", "RACE": "terran"}'))
    assert (rival.name, rival.race, rival.module.name) == ("X", "terran", "Broken.so")


@pytest.mark.parametrize(
    ("description", "module", "cause"),
    [
        ("{", "a.so", "not valid JSON"),
        pytest.param("[" * 100_000, "a.so", "not valid JSON", id="deep"),
        ("{}", "a.so", "no race"),
        ('{"race": "zreg"}', "a.so", "zerg"),
        ('{"race": "zerg"}', "a.dll", "no .so module"),
    ],
)
def test_a_bad_bot_folder_is_refused(tmp_path, description, module, cause):
    with pytest.raises(InputError, match=cause):
        read_rival(bot_folder(tmp_path, description, module))
