"""Reads a ladder's folder, which a person may have edited."""

from pathlib import Path
from typing import Any

from bot.lab.files import Journal, Row, read_json
from bot.lab.ladder.plan import Key
from bot.matches.maps import map_names
from bot.matches.players import PRAETOR
from bot.runtime.errors import InputError

VERSION = 1
CONDITIONS, _ROWS = "ladder.json", "games.jsonl"
_RESULTS = ("win", "loss", "draw", "crash")
_TIMES = {"mean": float, "p99": float, "max": float}
_REQUIRED = ("opponent", "game", "map", "result")
_SHAPE = {
    **dict.fromkeys(("player", "opponent", "map", "result", "crashed", "culprit", "reason"), str),
    **dict.fromkeys(("opening", "recording", "replay", "log"), str),
    **dict.fromkeys(("game", "frames", "errors"), int),
    "breaches": [str],
    "faults": [str],
    "frame_cpu_ms": _TIMES,
    "seats": [{"name": str, "race": str, "cpu_ms": _TIMES, "errors": int}],
}
"""Any of these but the required ones may be null or absent."""


def read_conditions(folder: Path) -> dict[str, Any]:
    path = folder / CONDITIONS
    stored = read_json(path)
    if stored.get("version") != VERSION:
        raise InputError(f"{path}: not a ladder of version {VERSION}")
    if not (stored.get("maps") and _fits(stored, {"maps": [str], "players": {}, "engine": str})):
        raise InputError(f"{path}: not as a ladder writes it")
    return stored


class Games:
    """The finished games. One that is listed twice counts once, as it first stands."""

    def __init__(self, folder: Path, conditions: dict[str, Any]) -> None:
        self._journal = Journal(folder / _ROWS, _fault)
        self.by_key: dict[Key, Row] = {}
        names = map_names(conditions["maps"])
        for stored in self._journal.rows:
            row = {**stored, "player": stored.get("player") or PRAETOR}
            if "player" not in stored:  # from a release that cut a map's name at its first dot
                row["map"] = names[(row["game"] - 1) % len(names)]
                row["culprit"] = {"praetor": PRAETOR, "rival": row["opponent"]}.get(
                    row.get("crashed") or ""
                )
            self.by_key.setdefault(_key(row), row)

    def add(self, row: Row) -> None:
        self._journal.add(row)
        self.by_key[_key(row)] = row


def _key(row: Row) -> Key:
    return frozenset((row["player"], row["opponent"])), row["game"]


def _fault(row: Row) -> str | None:
    for key, shape in _SHAPE.items():
        if row.get(key) is None and key in _REQUIRED:
            return f"`{key}` is missing"
        if row.get(key) is not None and not _fits(row[key], shape):
            return f"`{key}` cannot be {str(row[key])[:40]!r}"
    return None if row["result"] in _RESULTS else f"`result` must be one of {', '.join(_RESULTS)}"


def _fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, list):
        return isinstance(value, list) and all(_fits(item, shape[0]) for item in value)
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(
            value.get(key) is None or _fits(value[key], part) for key, part in shape.items()
        )
    if shape is str:
        return isinstance(value, str)
    return type(value) in (int, shape) and 0 <= value < 1e12
