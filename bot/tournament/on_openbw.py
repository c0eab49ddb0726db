"""`praetor play --entry`: the very zip that is uploaded plays on OpenBW."""

import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from bot.bridge.transport import memory_name
from bot.matches.fixture import OPENBW, Fixture, seat
from bot.matches.installation import find_openbw
from bot.matches.maps import scenario_file
from bot.matches.openbw import Guest, open_table
from bot.matches.players import IDLE, Own, Rival
from bot.matches.referee import LIMITS, Referee
from bot.matches.scripted import rush
from bot.runtime import kernels
from bot.runtime.errors import InputError
from bot.runtime.folders import Folders, entries_folder
from bot.tournament import windows
from bot.tournament.installing import install
from bot.tournament.rehearsal import rehearse


def play_entry(
    upload: Path,
    fixture: Fixture,
    folders: Folders,
    replay: Path | None = None,
    pulse: Callable[[int], None] = lambda frame: None,
) -> dict[str, Any]:
    """Play an unchecked fixture with the entry in its first seat, and describe the game.

    The entry's `read/` is kept from game to game under `folders.write`, by the zip's name.
    """
    if fixture.engine != OPENBW:
        raise InputError("--entry plays only with --engine openbw")
    installation, map_file = find_openbw(fixture.settings.openbw), scenario_file(fixture.map)
    other, learnt = _opponent(fixture), folders.write / "entries" / upload.stem
    windows.find_wine()
    with tempfile.TemporaryDirectory(prefix="praetor-entry-") as scratch:
        entry = install(upload, Path(scratch, "StarCraft"), learnt)
        windows.Windows(windows.bitness(entry.python), entries_folder())  # before anyone waits
        kernels.warm()
        with open_table(
            installation,
            map_file,
            other,
            name=entry.manifest.name,
            race=fixture.race or entry.manifest.race,
            idle_race=fixture.opponent_race or "random",
            seed=fixture.seed,
        ) as table:
            memory = _memory_file(table.seats[0].launcher.pid)
            referee = Referee(LIMITS[fixture.venue], fixture.by_cpu) if fixture.venue else None
            seen = rehearse(
                entry, table.transport, memory, entries_folder(), fixture.frames, referee, pulse
            )
            table.finish(replay)
            failure = table.rival_failure() if seen.report.result == "win" else None
        with suppress(OSError):
            shutil.copytree(entry.data / "write", learnt, dirs_exist_ok=True)
    report = replace(seen.report, opponent=other.name if other else IDLE)
    return {
        **asdict(replace(report, result="draw") if failure else report),
        **seen.figures(),
        **({"rival_crash": failure} if failure else {}),
        "engine": OPENBW,
        "entry": str(upload),
        "read": str(learnt),
        "replay": str(replay) if replay and replay.exists() else None,
    }


def _opponent(fixture: Fixture) -> Rival | Guest | None:
    player = seat(fixture, fixture.opponent or IDLE, fixture.opponent_race)
    if isinstance(player, Own):
        raise InputError("an entry plays idle, worker_rush, praetor@COMMIT or a bot folder")
    if isinstance(player, Rival):
        return player
    if player.name == IDLE:
        return None
    script = partial(rush.play_script, name=player.name, last_frame=None, pulse=lambda frame: None)
    return Guest(player.name, player.race or rush.RACE, script)


def _memory_file(launcher: int) -> Path:
    """A launcher unlinks its memory as it is joined, but this process still has it open."""
    for link in Path(f"/proc/{os.getpid()}/fd").iterdir():
        with suppress(OSError):
            if link.readlink().name.split()[0] == memory_name(launcher):
                return link
    raise InputError("--entry needs Linux's /proc")
