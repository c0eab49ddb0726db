"""The lab's files: whole or absent, however a run ends."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import filelock

from bot.replay.files import written_whole
from bot.runtime.errors import InputError

Files = dict[str, bytes]
"""Contents by relative path."""
Row = dict[str, Any]


def read_files(folder: Path) -> Files:
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def write_files(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_file(folder / name, content)


def write_file(path: Path, content: bytes) -> None:
    with written_whole(path) as unfinished:
        unfinished.write_bytes(content)


def write_json(path: Path, value: object) -> None:
    write_file(path, json.dumps(value, indent=1).encode())


def read_json(path: Path) -> Row:
    try:
        return _parse(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


@contextmanager
def holding(folder: Path, what: str) -> Iterator[None]:
    """Make a folder, and have it to ourselves."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(folder / "lock", timeout=0):
            yield
    except filelock.Timeout:
        raise InputError(f"{folder}: another {what} is running in this folder") from None
    except OSError as error:
        raise InputError(f"{error.filename or folder}: {error.strerror}") from None


class Journal:
    """A file with a line of JSON for each thing done. `fault` says what is wrong with a line."""

    def __init__(self, path: Path, fault: Callable[[Row], str | None]) -> None:
        self._path = path
        content = path.read_bytes() if path.exists() else b""
        *lines, last = content.split(b"\n")
        self._size, self._opening = len(content), b""
        try:
            json.loads(last)
            lines.append(last)
            self._opening = b"\n"  # an editor took the last line's ending
        except (ValueError, RecursionError):  # the writer was killed in the middle of this line
            self._size -= len(last)
        self.rows = []
        for number, line in enumerate(lines, start=1):
            if line.strip():
                self.rows.append(row := _parse(line, f"{path}, line {number}"))
                if wrong := fault(row):
                    raise InputError(f"{path}, line {number}: {wrong}")

    def add(self, row: Row) -> None:
        line = self._opening + json.dumps(row).encode() + b"\n"
        with self._path.open("ab") as file:
            file.truncate(self._size)
            file.write(line)
            file.flush()
            os.fsync(file.fileno())
        self._size, self._opening = self._size + len(line), b""
        self.rows.append(row)


def _parse(content: bytes, place: str) -> Row:
    try:
        value = json.loads(content)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise InputError(f"{place}: not as Praetor writes it")
    return value
