"""Maps by what a user calls them: one of our own, a frame-0 dump, or a `.scx` or `.scm` file."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from bot.bridge.client import Client
from bot.bridge.memory import read_dump
from bot.bridge.reader import Reader
from bot.matches.installation import entries, find_openbw
from bot.matches.openbw import open_table
from bot.rules import MapData
from bot.runtime.errors import InputError
from bot.runtime.settings import Settings

SCENARIO_ENDINGS = (".scx", ".scm")
DUMP_ENDING = ".bin"
OWN_ENDING = ".yaml"
_ENDING = re.compile(r"(?i)\.(scx|scm|ya?ml|(frame0\.)?bin)$")
_ARCHIVE_MARK = b"MPQ\x1a"
MAX_SCENARIO_BYTES = 64 * 1024 * 1024


def load_map(text: str, settings: Settings) -> MapData:
    if text.lower().endswith(SCENARIO_ENDINGS):
        path = scenario_file(text)
        with open_table(find_openbw(settings.openbw), path) as table:
            return Client(table.transport).next_match().game.map
    if text.lower().endswith(DUMP_ENDING):
        return Reader(read_dump(Path(text))).game.map
    from bot.arena import read_map

    return read_map(text)


def find_maps(given: Sequence[str], for_openbw: bool) -> list[str]:
    """Maps by name or absolute path, each folder's in order. The arena prefers dumps."""
    if not given:
        if for_openbw:
            raise InputError("OpenBW needs --maps: a folder of .scx or .scm files")
        from bot.arena import own_maps

        return list(own_maps())
    found = []
    for text in given:
        if os.path.isdir(text):  # noqa: PTH112, as a Path raises on a name that is too long
            found += _maps_in(Path(text), for_openbw)
        else:
            found.append(str(Path(text).absolute()) if os.path.exists(text) else text)  # noqa: PTH110
    return found


def map_names(maps: Sequence[str]) -> list[str]:
    """What results call them: without their endings, unless that would make two of them one."""
    files = [Path(text).name for text in maps]
    stems = [_ENDING.sub("", name) for name in files]
    is_shared = [
        len({f for f, s in zip(files, stems, strict=True) if s == stem}) > 1 for stem in stems
    ]
    return [files[i] if is_shared[i] else stems[i] for i in range(len(files))]


def _maps_in(folder: Path, for_openbw: bool) -> list[str]:
    files = entries(folder)
    kinds = [SCENARIO_ENDINGS] if for_openbw else [(DUMP_ENDING, OWN_ENDING), SCENARIO_ENDINGS]
    for endings in kinds:
        if found := [str(path) for name, path in files.items() if name.endswith(endings)]:
            return found
    raise InputError(f"{folder}: holds no map ({', '.join(sum(kinds, ()))})")


def scenario_file(text: str | None) -> Path:
    """A map that OpenBW can be given."""
    if text is None or not text.lower().endswith(SCENARIO_ENDINGS):
        given = f", not {text}" if text else ""
        raise InputError(f"OpenBW needs a .scx or .scm file as its --map{given}")
    try:
        with Path(text).open("rb") as file:
            content = file.read(MAX_SCENARIO_BYTES + 1)
    except OSError as error:
        raise InputError(f"{text}: {error.strerror}") from None
    if len(content) > MAX_SCENARIO_BYTES:
        raise InputError(f"{text}: larger than the limit of {MAX_SCENARIO_BYTES >> 20} MiB")
    if _ARCHIVE_MARK not in content:
        raise InputError(f"{text}: not a StarCraft map")
    return Path(text)
