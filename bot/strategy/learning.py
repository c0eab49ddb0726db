"""What is remembered of each opponent, and the bandit that chooses an opening from it."""

import contextlib
import hashlib
import json
import math
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot.rules import Race
from bot.rules.races import DEFAULT_RACE
from bot.runtime.folders import Folders
from bot.strategy.steps import Strategy

VERSION = 1
MAX_GAMES = 1000
MAX_BYTES = 4 * 1024 * 1024
_RECENCY = 0.9
"""A game counts this much less for each game played since."""
_PRIOR_GAMES = 1.5
_CURIOSITY = 0.12
_DRAW_WORTH = 0.25
_RECENT_GAMES = 4
_QUICK_LOSS_FRAMES = 12_000
_UNDATED_SIGN_FRAME = 3000

History = list[dict[str, Any]]
"""Games, oldest first. Each has at least `opening` and `won`, which is null for a draw."""


def of_matchup(history: History, ours: Race, theirs: Race) -> History:
    """The games with these races. One that names none is ours as Protoss, against any."""
    return [
        game
        for game in history
        if game.get("race", DEFAULT_RACE.name.lower()) == ours.name.lower()
        and game.get("enemy_race") in (None, theirs.name.lower())
    ]


def feared_signs(history: History) -> dict[str, int]:
    """What the opponent has shown in half of the latest games, and quickly beaten us with in one.

    Each sign's name has the earliest frame on which it was noticed.
    """
    recent = [(game, _signs(game)) for game in history[-_RECENT_GAMES:]]
    feared = {}
    for game, signs in recent:
        frames = game.get("frames")
        if game["won"] is False and isinstance(frames, int) and frames < _QUICK_LOSS_FRAMES:
            for sign in signs:
                seen = [others[sign] for _, others in recent if sign in others]
                if 2 * len(seen) >= len(recent):
                    feared[sign] = min(seen)
    return feared


def _signs(game: dict[str, Any]) -> dict[str, int]:
    names, frames = game.get("signs"), game.get("sign_frames")
    frames = frames if isinstance(frames, dict) else {}
    return {
        name: frame if isinstance(frame := frames.get(name), int) else _UNDATED_SIGN_FRAME
        for name in (names if isinstance(names, list) else ())
        if isinstance(name, str)
    }


def choose_opening(openings: list[Strategy], history: History) -> Strategy:
    """Discounted UCB: the best recent win rate, with a bonus for what has been tried least.

    Until one has won, each gets a game before any gets a second.
    """
    if not any(game["won"] for game in history):
        tried = {game["opening"] for game in history}
        openings = [opening for opening in openings if opening.name not in tried] or openings
    weights = [_RECENCY**age for age in reversed(range(len(history)))]

    def promise(opening: Strategy) -> float:
        games = [
            (w, g["won"])
            for w, g in zip(weights, history, strict=True)
            if g["opening"] == opening.name
        ]
        played = _PRIOR_GAMES + sum(weight for weight, _ in games)
        wins = _PRIOR_GAMES * opening.prior + sum(
            w * (_DRAW_WORTH if won is None else won) for w, won in games
        )
        return wins / played + _CURIOSITY * math.sqrt(math.log(1 + sum(weights)) / played)

    return max(openings, key=promise)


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
