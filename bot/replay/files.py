"""Writing a file so that a reader finds all of it or none."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.runtime.errors import InputError


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A name to write to, which becomes `path` if the block ends well and is removed if not."""
    unfinished = path.parent / f".{os.getpid()}{path.suffix}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield unfinished
        unfinished.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            unfinished.unlink()


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 whole."""
    with written_whole(path) as unfinished:
        unfinished.write_text(text, "utf-8", "replace")
