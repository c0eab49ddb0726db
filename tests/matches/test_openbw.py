import contextlib
import signal
from pathlib import Path

import numpy as np
import psutil
import pytest

from bot.matches.maps import load_map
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
from tests.shared import shared_map

pytestmark = needs_openbw
PLAY = ("play", "--engine", "openbw", "--map", SCENARIO)


@pytest.mark.parametrize("opponent", ["idle", "self"])
def test_a_game_is_played_and_its_replay_saved(capsys, opponent):
    before = psutil.Process().children()
    game = run_praetor(capsys, *PLAY, "--opponent", opponent, "--frames", 100)
    assert (game["result"], game["frames"], game["errors"]) == ("draw", 100, 0)
    assert "rival_crash" not in game
    assert Path(game["replay"]).stat().st_size > 1000
    assert psutil.Process().children() == before


def test_a_rivals_crash_is_no_win(capsys, tmp_path):
    game = run_praetor(capsys, *PLAY, "--opponent", bot_folder(tmp_path / "rival"))
    assert game["result"] == "draw"
    assert "Failed to load" in game["rival_crash"]


def test_a_scenario_reads_as_its_dump_does():
    ours, retail = load_map(str(SCENARIO), load_settings()), shared_map("python")
    assert np.array_equal(ours.walkable, retail.walkable)
    assert len(ours.neutrals) == len(retail.neutrals)


def test_a_damaged_map_is_refused(tmp_path):
    (tmp_path / "cut.scx").write_bytes(SCENARIO.read_bytes()[:5000])
    with pytest.raises(InputError, match=r"broke off on .*cut\.scx"):
        load_map(str(tmp_path / "cut.scx"), load_settings())


@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_nothing_is_left_behind(ending):
    with start_praetor(*PLAY, "--opponent", "self") as praetor:
        until((Folders.local().write / "praetor.log").exists)
        processes = psutil.Process(praetor.pid).children(recursive=True)
        traces = [Path(process.cwd()) for process in processes]
        traces += [Path(f"/tmp/bwapi_socket_{process.pid}") for process in processes]
        traces += [Path(f"/dev/shm/bwapi_shared_memory_{process.pid}") for process in processes]
        praetor.send_signal(getattr(signal, ending))
        assert b"Traceback" not in praetor.communicate()[1]
    assert len(processes) == 4
    until(lambda: not any(map(_is_running, processes)))
    assert not any(trace.exists() for trace in traces)


def _is_running(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
