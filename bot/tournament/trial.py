"""The last step of packaging: the zip is installed, and must play the opening of a game."""

import mmap
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from bot.arena import DEFAULT_MAP, Arena, read_map
from bot.bridge.transport import GAME_DATA_BYTES
from bot.rules import Race
from bot.runtime.errors import InputError
from bot.tournament.installing import install
from bot.tournament.rehearsal import Rehearsal, rehearse
from bot.tournament.relay import EntryGone

FRAMES = 3000


def try_entry(upload: Path, race: Race, cache: Path, is_own: bool, learns: bool) -> dict[str, Any]:
    """What it did, or `InputError` if it is not fit to enter.

    A user's own bot need not mine, build or learn, since a worker rush does none of them.
    """
    try:
        seen = _play(upload, race, cache)
    except EntryGone as error:
        raise InputError(f"no entry was written: in its trial, {error}") from None
    faults = {
        f"failed: {next(iter(seen.report.faults), '')}": seen.report.errors,
        "gave no command": not seen.commands,
        "did not mine": not (is_own or seen.minerals_mined),
        "did not build": not (is_own or seen.buildings_begun),
        "did not learn": learns and not (is_own or seen.has_learnt),
        f"had to compile {seen.kernels_compiled} kernels": seen.kernels_compiled,
        f"wrote outside write/, to {', '.join(seen.stray_files[:3])}": seen.stray_files,
    }
    if fault := next((fault for fault, holds in faults.items() if holds), None):
        raise InputError(f"no entry was written: in its trial as {race.name.title()}, it {fault}")
    return {"race": race.name.lower(), "frames": seen.report.frames, **seen.figures()}


def _play(upload: Path, race: Race, cache: Path) -> Rehearsal:
    with tempfile.TemporaryDirectory(prefix="praetor-trial-", ignore_cleanup_errors=True) as name:
        entry, memory_file = install(upload, Path(name, "StarCraft")), Path(name, "memory")
        with memory_file.open("w+b") as file:
            file.truncate(GAME_DATA_BYTES)
            block = mmap.mmap(file.fileno(), GAME_DATA_BYTES)
        arena = Arena(read_map(DEFAULT_MAP), "idle", 0, race=race)
        with closing(arena.transport(block)) as server:
            return rehearse(entry, server, memory_file, cache, FRAMES)
