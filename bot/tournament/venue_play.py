"""An entry's matches. Whatever goes wrong is logged, and the server's frames are still answered."""

import json
import random
import time
import traceback
from contextlib import suppress
from dataclasses import asdict, replace
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from bot import races
from bot.agent import check_settings
from bot.api import Bot, load_bot
from bot.bridge.transport import ServerGone, Transport
from bot.matches.log import Log
from bot.matches.session import Report, Session
from bot.runtime import kernels
from bot.runtime.budget import ClockBudget
from bot.runtime.errors import InputError
from bot.runtime.folders import Folders
from bot.runtime.settings import Settings, load_settings
from bot.tournament.entry import REPORT_NAME
from bot.tournament.venues import MANIFEST_NAME, Manifest

_SEED_BITS = 31
_REPORT_VERSION = 1


def load_player(ai: Path) -> type[Bot]:
    """The entry's bot, with every kernel imported that it could call as any race."""
    from bot.api.praetor import Praetor

    own = Manifest.load(ai).bot if (ai / MANIFEST_NAME).exists() else None
    for module in walk_packages(races.__path__, f"{races.__name__}."):
        import_module(module.name)
    return load_bot(ai / own) if own else Praetor


def play_matches(
    transport: Transport, settings_file: Path, starcraft: Path, connected: tuple[float, float]
) -> None:
    """Play until the server goes away. `connected` is by `monotonic` and `process_time`."""
    folders = Folders.tournament(starcraft)
    log = Log(folders.write)
    try:
        player = load_player(settings_file.parent)
        session = Session(transport, _settings(settings_file, player, log), folders, bot=player)
    except Exception:
        log.write(traceback.format_exc())
        raise  # the match goes on without a client
    log.write(
        f"ready {time.monotonic() - connected[0]:.2f} s after connecting; CPU time: "
        f"{connected[1]:.2f} s when connected, {time.process_time():.2f} s when ready"
    )
    with suppress(ServerGone):
        while True:
            try:
                match = session.client.next_match()
                budget = ClockBudget(session.settings.runtime.frame_budget_ms)
                _save(session.play(match, random.getrandbits(_SEED_BITS), budget), folders.write)
            except ServerGone:
                raise
            except Exception:
                log.write(traceback.format_exc())
                session.client.advance()


def _save(report: Report, folder: Path) -> None:
    compiled = kernels.cache_misses()
    plain = {"version": _REPORT_VERSION, **asdict(report), "kernels_compiled": compiled}
    with suppress(OSError):
        (folder / REPORT_NAME).write_text(json.dumps(plain, indent=1, default=str))


def _settings(path: Path, player: type[Bot], log: Log) -> Settings:
    """Those in the file, less what is only for development. Its folder is relative to the file."""
    try:
        settings = load_settings(path, ["runtime.fatal_errors=false", "runtime.inject_faults="])
        if folder := settings.strategy.folder:
            strategy = replace(settings.strategy, folder=str(path.parent / folder))
            settings = replace(settings, strategy=strategy)
        check_settings(settings, player)
    except InputError as error:
        log.write(f"playing with the default settings: {error}")
        return load_settings()
    return settings
