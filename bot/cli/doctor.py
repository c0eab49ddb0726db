"""`praetor doctor`."""

import os
import platform
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bot.cli.common import Config, Json, Overrides, app, console, print_json
from bot.runtime.errors import InputError

if TYPE_CHECKING:
    from bot.runtime.settings import Settings

_GET_OPENBW = (
    "Build github.com/OpenBW/openbw with github.com/basil-ladder/bwapi (branch "
    "linux-client-support), and put BWAPILauncher on the PATH or in PRAETOR_OPENBW."
)
_GET_DATA = "Set OPENBW_MPQ_PATH, or openbw.data, to your StarCraft 1.16.1 folder."
_GET_SERVER = "Start StarCraft with BWAPI 4.2 to 4.4 injected, and stay in the menus."
_GET_MINGW = "Install mingw-w64 (Debian: gcc-mingw-w64; Windows: MSYS2's gcc)."


class Check(NamedTuple):
    name: str
    needed_for: str
    look: Callable[[], object]
    """What was found. Raises `InputError` with what is wrong."""
    advice: str


@app.command()
def doctor(config: Config = None, overrides: Overrides = None, json: Json = False) -> None:
    """Say what is installed, what is missing, and how to get it."""
    from bot.runtime.settings import load_settings

    findings = []
    for name, needed_for, look, advice in _checks(load_settings(config, overrides or ())):
        try:
            finding = {"ok": True, "detail": str(look()), "advice": None}
        except InputError as error:
            finding = {"ok": False, "detail": str(error), "advice": advice}
        findings.append({"name": name, "needed_for": needed_for, **finding})
    if json:
        print_json({"checks": findings})
        return
    for finding in findings:
        mark, style = ("ok", None) if finding["ok"] else ("missing", "yellow")
        line = f"{mark:8}{finding['name']}: {finding['detail']}"
        if not finding["ok"]:
            line += f"\n{'':8}Needed for {finding['needed_for']}. {finding['advice']}"
        console().print(line, style=style, soft_wrap=True)


def _checks(settings: "Settings") -> Iterator[Check]:
    from bot.matches.installation import find_archives, find_launcher
    from bot.runtime.folders import Folders, cache_folder
    from bot.tournament.starter import find_compiler
    from bot.tournament.windows import find_wine

    folders, openbw = Folders.local(), settings.openbw
    yield Check("Python", "everything", platform.python_version, "")
    for name in ("numpy", "numba", "pyyaml"):
        yield _library(name, "everything", name)
    yield Check("strategies", "every game", lambda: _strategies(settings), "Correct the mistake.")
    for name, folder, use, variable in (
        ("cache folder", cache_folder(), "compiling only once", "PRAETOR_CACHE"),
        ("write folder", folders.write, "learning and logs", "PRAETOR_HOME"),
        ("replay folder", folders.replays, "recordings and ladders", "PRAETOR_HOME"),
    ):
        yield Check(name, use, partial(_writable, folder), f"Set {variable} to a folder of yours.")
    yield Check("OpenBW", "--engine openbw", lambda: find_launcher(openbw), _GET_OPENBW)
    yield Check(
        "game data", "--engine openbw", lambda: _folder_of(find_archives(openbw)), _GET_DATA
    )
    yield Check("BWAPI server", "praetor connect", _servers, _GET_SERVER)
    yield _library("distributed", "praetor ladder --scheduler", "'dask[distributed]'")
    yield Check("mingw-w64", "an SSCAIT or BASIL entry", lambda: find_compiler(32), _GET_MINGW)
    if sys.platform != "win32":
        yield Check("Wine", "praetor package", find_wine, "Install Wine (Debian: wine, wine64).")


def _library(name: str, needed_for: str, requirement: str) -> Check:
    def look() -> str:
        try:
            return metadata.version(name)
        except metadata.PackageNotFoundError:
            raise InputError("not installed") from None

    return Check(name, needed_for, look, f"Run pip install {requirement}.")


def _strategies(settings: "Settings") -> str:
    try:
        from bot.agent import check_settings
    except ImportError as error:
        raise InputError(str(error)) from None
    check_settings(settings)
    return "they and the settings are valid"


def _writable(folder: Path) -> Path:
    existing = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        raise InputError(f"{folder} cannot be written")
    return folder


def _folder_of(archives: dict[str, Path]) -> Path:
    return next(iter(archives.values())).parent


def _servers() -> str:
    import psutil

    from bot.bridge.transport import waiting_servers

    if alive := [str(pid) for pid in waiting_servers() if psutil.pid_exists(pid)]:
        return f"waiting in process {', '.join(alive)}"
    raise InputError("none is waiting for a client")
