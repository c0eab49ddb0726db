"""An entry's matches. Whatever goes wrong is logged, and the server's frames are still answered."""

import random
import time
import traceback
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bot.agent import check_settings
from bot.bridge.transport import ServerGone, Transport
from bot.matches.log import Log
from bot.matches.session import Session
from bot.runtime import kernels
from bot.runtime.budget import ClockBudget
from bot.runtime.errors import InputError
from bot.runtime.folders import Folders
from bot.runtime.settings import Settings, load_settings

_SEED_BITS = 31


def play_matches(
    transport: Transport, settings_file: Path, starcraft: Path, connected: tuple[float, float]
) -> None:
    """Play until the server goes away. `connected` is by `monotonic` and `process_time`."""
    folders = Folders.tournament(starcraft)
    log = Log(folders.write)
    settings = _settings(settings_file, log)
    kernels.warm()
    log.write(
        f"ready {time.monotonic() - connected[0]:.2f} s after connecting; CPU time: "
        f"{connected[1]:.2f} s when connected, {time.process_time():.2f} s when ready"
    )
    session = Session(transport, settings, folders)
    with suppress(ServerGone):
        while True:
            try:
                match = session.client.next_match()
                budget = ClockBudget(settings.runtime.frame_budget_ms)
                session.play(match, random.getrandbits(_SEED_BITS), budget)
                log.write(f"{kernels.cache_misses()} kernels compiled since the start")
            except ServerGone:
                raise
            except Exception:
                log.write(traceback.format_exc())
                session.client.advance()


def _settings(path: Path, log: Log) -> Settings:
    """Those in the file, less what is only for development. Its folder is relative to the file."""
    try:
        settings = load_settings(path, ["runtime.fatal_errors=false", "runtime.inject_faults="])
        if folder := settings.strategy.folder:
            strategy = replace(settings.strategy, folder=str(path.parent / folder))
            settings = replace(settings, strategy=strategy)
        check_settings(settings)
    except InputError as error:
        log.write(f"playing with the default settings: {error}")
        return load_settings()
    return settings
