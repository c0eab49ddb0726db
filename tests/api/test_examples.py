import json
import subprocess
import sys

import pytest

from bot import run_game
from bot.api import load_bot
from bot.replay import Recording
from tests.matches.helpers import ROOT, run_praetor

EXAMPLES = ROOT / "examples"


@pytest.mark.parametrize(
    ("name", "opponent"),
    [
        ("worker_rush", "idle"),
        ("macro", "marines"),
        ("own_army", "marines"),
        ("other_boss", "idle"),
    ],
)
def test_an_example_wins(name, opponent, tmp_path):
    bot = load_bot(EXAMPLES / f"{name}.py")
    report = run_game(bot, opponent, frames=20_000, record=tmp_path / "game.rec")
    assert (report.result, report.faults) == ("win", [])
    recording = Recording(tmp_path / "game.rec")
    assert recording.name == report.bot == bot.name
    if name == "other_boss":
        assert "the wave is ready" in (tmp_path / "home/write/praetor.log").read_text()


@pytest.mark.parametrize(("name", "most"), [("worker_rush", 15), ("macro", 80)])
def test_an_example_is_short(name, most):
    assert len((EXAMPLES / f"{name}.py").read_text().splitlines()) <= most


def test_the_extra_action_passes_its_drill(capsys):
    scene, bot = EXAMPLES / "shelter_archons.yaml", EXAMPLES / "extra_action.py"
    (row,) = run_praetor(capsys, "drill", scene, "--bot", bot, "--engine", "arena", "--check")
    assert row["passed"] and row["fired"] == row["runs"]


def test_a_ladders_workers_load_a_bot_in_either_seat(capsys):
    players = [EXAMPLES / "worker_rush.py", "idle", EXAMPLES / "extra_action.py"]
    disabled = ("--set", "micro.disabled=kite")
    ladder = run_praetor(
        capsys,
        "ladder",
        "--players",
        *players,
        "--games",
        1,
        "--frames",
        300,
        "--no-pages",
        *disabled,
    )
    assert {one["name"] for one in ladder["players"]} == {"WorkerRush", "idle", "Careful"}
    assert [game["result"] for game in ladder["games"]] == ["draw"] * 3


def test_a_plain_bot_loads_no_part_of_praetors_play():
    code = (
        "import json, sys, bot; light = 'numpy' not in sys.modules\n"
        "from bot.api import load_bot; bot.run_game(load_bot('examples/macro.py'), frames=9)\n"
        "print(json.dumps([light, *sys.modules]))"
    )
    light, *modules = json.loads(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT))
    assert light and not {"bot.strategy", "bot.tactics", "bot.micro"}.intersection(modules)


def test_every_public_name_imports_with_only_an_entrys_libraries():
    left_out = ["typer", "rich", "psutil", "PIL", "platformdirs", "pefile", "filelock", "chklib"]
    code = f"import sys; sys.modules.update(dict.fromkeys({left_out})); from bot import *"
    subprocess.run([sys.executable, "-c", code], check=True)
