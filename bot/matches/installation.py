"""Finds the user's OpenBW: the launcher, and the game's data."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from bot.runtime.errors import InputError
from bot.runtime.settings import OpenBWSettings

ARCHIVES = ("StarDat.mpq", "BrooDat.mpq", "Patch_rt.mpq")
"""As OpenBW spells them."""


@dataclass(frozen=True)
class Installation:
    launcher: Path
    archives: dict[str, Path]


def find_openbw(settings: OpenBWSettings) -> Installation:
    return Installation(find_launcher(settings), find_archives(settings))


def find_launcher(settings: OpenBWSettings) -> Path:
    if sys.platform != "linux":
        raise InputError("OpenBW's launcher serves clients on Linux only; see `praetor connect`")
    named = settings.launcher or os.environ.get("PRAETOR_OPENBW")
    wanted = Path(named or "BWAPILauncher").expanduser()
    if found := shutil.which(wanted / "BWAPILauncher" if wanted.is_dir() else named or wanted):
        return Path(found).absolute()
    if named:
        raise InputError(f"{named}: not OpenBW's launcher, or not a program that can be run")
    raise InputError("OpenBW's BWAPILauncher is not on the PATH; add it, or set PRAETOR_OPENBW")


def find_archives(settings: OpenBWSettings) -> dict[str, Path]:
    named = settings.data or os.environ.get("OPENBW_MPQ_PATH")
    if not named:
        raise InputError("OpenBW needs the game's data: set OPENBW_MPQ_PATH to a StarCraft folder")
    files = entries(Path(named).expanduser())
    if missing := [name for name in ARCHIVES if name.lower() not in files]:
        raise InputError(f"{named}: not a StarCraft folder: it lacks {', '.join(missing)}")
    return {name: files[name.lower()] for name in ARCHIVES}


def entries(folder: Path) -> dict[str, Path]:
    """What a folder holds, by lower-case name and in order. It omits the `._` files of macOS."""
    try:
        found = {path.name.lower(): path.absolute() for path in folder.iterdir()}
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    return {name: found[name] for name in sorted(found) if not name.startswith("._")}
