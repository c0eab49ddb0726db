"""Maps by what a user calls them: one of our own, a frame-0 dump, or a `.scx` or `.scm` file."""

from pathlib import Path

from bot.bridge.client import Client
from bot.bridge.memory import read_dump
from bot.bridge.reader import Reader
from bot.matches.installation import find_openbw
from bot.matches.openbw import open_table
from bot.rules import MapData
from bot.runtime.errors import InputError
from bot.runtime.settings import Settings

SCENARIO_ENDINGS = (".scx", ".scm")
DUMP_ENDING = ".bin"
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
