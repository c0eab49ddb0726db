"""Zips, in and out."""

import zipfile
import zlib
from pathlib import Path

from bot.runtime.errors import InputError

MAX_BYTES = 1 << 30
MAX_FILES = 50_000


def unzip(path: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MAX_FILES or sum(m.file_size for m in members) > MAX_BYTES:
                limits = f"{MAX_BYTES >> 30} GiB or {MAX_FILES:,} files"
                raise InputError(f"{path}: unpacks to more than {limits}")
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise InputError(f"{path}: not a whole zip: {error}") from None
    except OSError as error:
        raise InputError(f"{error.filename or path}: {error.strerror}") from None


def write_zip(folder: Path, target: Path, pattern: str = "*") -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob(pattern)):
            archive.write(path, path.relative_to(folder))


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
