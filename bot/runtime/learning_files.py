"""What is remembered of each opponent, in a file of its own."""

import contextlib
import hashlib
import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot.runtime.folders import Folders

VERSION = 1
MAX_GAMES = 1000
MAX_BYTES = 4 * 1024 * 1024

History = list[dict[str, Any]]
"""Games, oldest first. Each has at least `opening` and `won`, which is null for a draw."""


def file_name(opponent: str) -> str:
    """Safe on every file system, and different for names that differ only in what is dropped."""
    digest = hashlib.sha256(opponent.encode(errors="replace")).hexdigest()[:8]
    return f"opponent-{re.sub(r'[^a-z0-9]+', '_', opponent.lower())[:40]}-{digest}.json"


def read_history(opponent: str, folders: Folders, report: Callable[[str], None]) -> History:
    """The newer of the two files: `write/` is ahead of `read/` until a venue copies it over."""
    paths = [folder / file_name(opponent) for folder in (folders.write, folders.read)]
    return max((_read(path, folders, report) for path in paths), key=_games_played)


def add_game(opponent: str, history: History, game: dict[str, Any], folders: Folders) -> None:
    """`history` is as the game began. Another game that has ended since then is kept too."""
    folders.write.mkdir(parents=True, exist_ok=True)
    path = folders.write / file_name(opponent)
    history = max(history, _read(path, folders, lambda _: None), key=_games_played)
    games = [*history, {**game, "number": _games_played(history) + 1}][-MAX_GAMES:]
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8") as file:
            json.dump({"version": VERSION, "opponent": opponent, "games": games}, file)
            file.flush()
            os.fsync(file.fileno())  # a venue may stop the machine as soon as the game ends
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _games_played(history: History) -> int:
    return history[-1]["number"] if history else 0


def _read(path: Path, folders: Folders, report: Callable[[str], None]) -> History:
    content = b""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES)
        return _games(json.loads(content))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, ValueError, RecursionError) as error:
        # Kept under `write/`, the only folder that a tournament lets us change.
        aside = folders.write / f"{path.name}.{hashlib.sha256(content).hexdigest()[:8]}.damaged"
        with contextlib.suppress(OSError):
            folders.write.mkdir(parents=True, exist_ok=True)
            path.replace(aside) if path.parent == folders.write else aside.write_bytes(content)
        report(
            f"the learning file {path} cannot be used ({error}); it is set aside as {aside.name}"
        )
        return []


def _games(document: Any) -> History:
    if not isinstance(document, dict) or document.get("version") != VERSION:
        raise ValueError(f"it is not of version {VERSION}")
    games = document.get("games")
    if not isinstance(games, list) or not all(map(_is_game, games)):
        raise ValueError("its list of games is malformed")
    return games


def _is_game(game: Any) -> bool:
    return (
        isinstance(game, dict)
        and isinstance(game.get("opening"), str)
        and isinstance(game.get("number"), int)
        and game.get("won", "") in (True, False, None)
    )
