"""Bots that run outside this process, from a folder: `bot.json`, `AI/`, and perhaps `read/`."""

import json
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from os import environ, pathsep
from pathlib import Path
from typing import Any

from bot.matches.installation import entries
from bot.runtime import documents
from bot.runtime.errors import InputError

RACES = ("protoss", "terran", "zerg", "random")
MAX_NAME_CHARACTERS = 100


@dataclass(frozen=True)
class Rival:
    """A module, which its launcher loads, or a client, which has a `command`."""

    name: str
    race: str
    folder: Path | None = None
    module: Path | None = None
    command: tuple[str, ...] = ()
    """`{pid}` stands for its launcher's process, `{seed}` for the game's seed, and `{folder}` for
    its own folder."""
    environment: Mapping[str, str] = field(default_factory=dict)
    read: Path | None = None
    """The learning files that it came with."""


def read_rival(folder: Path) -> Rival:
    files = entries(folder)
    if "bot.json" not in files:
        raise InputError(f"{folder}: not a bot folder, which holds bot.json")
    path, folder = files["bot.json"], folder.resolve()
    description = _read_description(path)
    name = description.get("name", folder.name)
    if not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise InputError(f"{path}: the name must be printable text, not {json.dumps(name)[:40]}")
    if len(name := name.strip()) > MAX_NAME_CHARACTERS:
        raise InputError(f"{path}: the name is over {MAX_NAME_CHARACTERS} characters long")
    if not isinstance(description.get("race"), str):
        raise InputError(f"{path}: no race is given")
    race = documents.Node(description["race"], str(path)).choice("race", RACES)
    if "command" in description:
        command = _command(description["command"], path)
        return Rival(name, race, folder, command=command, read=files.get("read"))
    if "ai" not in files:
        raise InputError(f"{folder}: a bot needs AI/ with its module, or a `command` in bot.json")
    return Rival(name, race, folder, _module(files["ai"], name), read=files.get("read"))


def search_path() -> str:
    """Where a client's program is looked for. It ends with this Python's own commands."""
    return pathsep.join([environ.get("PATH", ""), str(Path(sys.executable).parent)])


def _module(folder: Path, name: str) -> Path:
    modules = {key: path for key, path in entries(folder).items() if key.endswith(".so")}
    if not modules:
        raise InputError(
            f"{folder}: no .so module; OpenBW cannot run a .dll, and a client needs a `command` "
            "in bot.json"
        )
    if f"{name.lower()}.so" not in modules and len(modules) > 1:
        raise InputError(f"{folder}: several .so modules, and none is named {name}.so")
    return modules.get(f"{name.lower()}.so") or next(iter(modules.values()))


def _command(words: Any, path: Path) -> tuple[str, ...]:
    if not (isinstance(words, list) and all(isinstance(w, str) and "\0" not in w for w in words)):
        raise InputError(f'{path}: `command` must be a list of words, as ["./run", "{{pid}}"]')
    if not any("{pid}" in word for word in words):
        raise InputError(f"{path}: `command` needs {{pid}}, so that it joins its own game only")
    program = words[0].replace("{folder}", str(path.parent))
    own = shutil.which(path.parent / program.removeprefix("bwapi-data/"))
    if not (found := own or shutil.which(program, path=search_path())):
        raise InputError(f"{path}: {program!r} is not a program that can be run")
    return (str(found), *words[1:])


def _read_description(path: Path) -> dict[str, Any]:
    content = documents.read_bytes(path)
    if len(content) > documents.MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {documents.MAX_BYTES // 1024} KiB")
    try:
        description = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {error}") from None
    if not isinstance(description, dict):
        raise InputError(f'{path}: expected an object, such as {{"race": "Zerg"}}')
    return {documents.fold(key): value for key, value in description.items()}
