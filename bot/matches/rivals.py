"""Other people's bots, in the tournament layout: `bot.json`, `AI/`, and perhaps `read/`."""

import json
from dataclasses import dataclass
from pathlib import Path

from bot.matches.installation import entries
from bot.runtime import documents
from bot.runtime.errors import InputError

RACES = ("protoss", "terran", "zerg", "random")


@dataclass(frozen=True)
class Rival:
    name: str
    race: str
    module: Path
    """Its `.so`, in its `AI` folder."""
    read: Path | None
    """The learning files that it came with."""


def read_rival(folder: Path) -> Rival:
    files = entries(folder)
    if "bot.json" not in files or "ai" not in files:
        raise InputError(f"{folder}: not a bot folder, which holds bot.json and AI/")
    description = _read_description(files["bot.json"])
    name = description["name"].text() if "name" in description else folder.resolve().name
    if "race" not in description:
        raise InputError(f"{files['bot.json']}: no race is given")
    modules = {key: path for key, path in entries(files["ai"]).items() if key.endswith(".so")}
    if not modules:
        raise InputError(f"{files['ai']}: no .so module; OpenBW cannot run a .dll, .exe or .jar")
    module = modules.get(f"{name.lower()}.so")
    if module is None and len(modules) > 1:
        raise InputError(f"{files['ai']}: several .so modules, and none is named {name}.so")
    race = description["race"].choice("race", RACES)
    return Rival(name, race, module or next(iter(modules.values())), files.get("read"))


def _read_description(path: Path) -> dict[str, documents.Node]:
    content = documents.read_bytes(path)
    if len(content) > documents.MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {documents.MAX_BYTES // 1024} KiB")
    try:
        return documents.from_plain(json.loads(content), str(path)).mapping()
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {error}") from None
