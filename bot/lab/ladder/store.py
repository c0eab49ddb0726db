"""A ladder's folder: its conditions, a row for each finished game, and what was learnt and kept."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import filelock

from bot.agent import brief, debrief
from bot.lab.ladder.plan import Pairing, Plan
from bot.lab.ladder.worker import Files, Result, read_files, write_files
from bot.runtime.errors import InputError
from bot.runtime.folders import Folders

VERSION = 1
_CONDITIONS, _ROWS, _LOCK = "ladder.json", "games.jsonl", "lock"
_REPORTED = ("frames", "errors", "frame_ms", "frame_cpu_ms", "minerals_gathered", "breaches")

Row = dict[str, Any]


class Store:
    def __init__(self, folder: Path, plan: Plan) -> None:
        self.folder = folder
        self._check_conditions(json.loads(json.dumps(plan.conditions())))
        self.rows = _read_rows(folder / _ROWS, mend=True)

    def learning(self, pairing: Pairing) -> tuple[Files, Files]:
        """What our bot and the rival find in `read` for this game."""
        ours, theirs = self._learning_folders(pairing)
        rival = pairing.rival
        initial = read_files(rival.read) if rival and rival.read else {}
        return read_files(ours), {**initial, **read_files(theirs)}

    def add(self, pairing: Pairing, result: Result, keep_all: bool) -> Row:
        row = _row(pairing, result)
        if keep_all or row["result"] != "win" or row["errors"]:
            kept = Path("games", f"{pairing.slug}-{pairing.number}")
            write_files(self.folder / kept, result.evidence)
            for name in result.evidence:
                kind = {".rep": "replay", ".log": "log"}.get(Path(name).suffix, "recording")
                row[kind] = (kept / name).as_posix()
        with (self.folder / _ROWS).open("ab") as file:
            file.write(json.dumps(row).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())
        self.rows.append(row)
        self._learn(pairing, result)
        return row

    def _learn(self, pairing: Pairing, result: Result) -> None:
        ours, theirs = self._learning_folders(pairing)
        if result.rival_learning:
            write_files(theirs, result.rival_learning)
        if result.outcome and not result.crashed:
            # Filed here rather than copied, so that games played side by side all count.
            game, fixture = result.outcome.game, pairing.fixture
            folders = replace(Folders.local(), read=ours, write=ours)
            briefing = brief(game, fixture.settings, fixture.seed, folders)
            debrief(game, briefing, result.outcome.report.lesson, folders)

    def _learning_folders(self, pairing: Pairing) -> tuple[Path, Path]:
        folder = self.folder / "learning" / pairing.slug
        return folder / "praetor", folder / "rival"

    def _check_conditions(self, conditions: dict[str, Any]) -> None:
        path = self.folder / _CONDITIONS
        if not path.exists():
            content = json.dumps({"version": VERSION, **conditions}, indent=1).encode()
            write_files(self.folder, {path.name: content})
        stored = _parse(path.read_bytes(), str(path))
        if stored.get("version") != VERSION:
            raise InputError(f"{path}: not a ladder of version {VERSION}")
        if changed := [key for key in conditions if stored.get(key) != conditions[key]]:
            raise InputError(f"{self.folder}: holds a ladder with other {' and '.join(changed)}")


@contextmanager
def open_store(folder: Path, plan: Plan) -> Iterator[Store]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(folder / _LOCK, timeout=0):
            yield Store(folder, plan)
    except filelock.Timeout:
        raise InputError(f"{folder}: another ladder is running in this folder") from None
    except OSError as error:
        raise InputError(f"{error.filename or folder}: {error.strerror}") from None


def default_folder(parent: Path, plan: Plan, fresh: bool) -> Path:
    """Where the same command last ran, if it left games unplayed, and otherwise a new folder."""
    identity = json.dumps([plan.conditions(), plan.opponents, plan.games])
    stem = f"ladder-{hashlib.sha256(identity.encode()).hexdigest()[:6]}"
    new = next(number for number in count(1) if not (parent / f"{stem}-{number}").exists())
    last = parent / f"{stem}-{new - 1}"
    resume = new > 1 and not fresh and len(_read_rows(last / _ROWS)) < len(plan.pairings())
    return last if resume else parent / f"{stem}-{new}"


def _read_rows(path: Path, mend: bool = False) -> list[Row]:
    content = path.read_bytes() if path.exists() else b""
    *lines, unfinished = content.split(b"\n")
    if mend and unfinished:  # the ladder was killed as it wrote
        os.truncate(path, len(content) - len(unfinished))
    numbered = enumerate(lines, start=1)
    keys = {"opponent", "game", "map", "result"}
    return [_parse(line, f"{path}, line {at}", keys) for at, line in numbered if line.strip()]


def _parse(content: bytes, place: str, keys: set[str] | None = None) -> dict[str, Any]:
    try:
        value = json.loads(content)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict) or not (keys or set()) <= value.keys():
        raise InputError(f"{place}: not as a ladder writes it")
    return value


def _row(pairing: Pairing, result: Result) -> Row:
    report = vars(result.outcome.report) if result.outcome else {}
    return {
        "opponent": pairing.name,
        "game": pairing.number,
        "map": Path(pairing.fixture.map).name.split(".")[0],
        "seed": pairing.fixture.seed,
        "result": "crash" if result.crashed else report["result"],
        "crashed": result.crashed,
        "reason": result.reason,
        "opening": report.get("lesson", {}).get("opening"),
        **{key: report.get(key) for key in _REPORTED},
        "faults": report.get("faults", []),
        **dict.fromkeys(("recording", "replay", "log")),
    }
