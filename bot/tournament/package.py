"""Builds a venue's entry: a zip from which the organiser installs nothing."""

import hashlib
import json
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import yaml

import bot
from bot.runtime.errors import InputError
from bot.runtime.folders import CONFIG, MAPS
from bot.runtime.settings import Settings
from bot.tournament import blas, starter, windows
from bot.tournament.entry import SETTINGS_NAME
from bot.tournament.runtime import Runtime, missing_dlls, open_runtime, prepared_python

_MB = 1_000_000
_BWAPI_440_MD5 = "cf7a19fe79fad87f88177c6e327eaedc"
_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)\w[\w -]{0,23}(?<! )", re.ASCII | re.I)


class Venue(NamedTuple):
    bits: tuple[int, ...]
    starts_exe: bool
    cap_mb: int | None


VENUES = {
    "aiide": Venue((32, 64), False, None),
    "cog": Venue((32, 64), False, None),
    "sscait": Venue((32,), True, 100),  # BASIL's cap, as it takes SSCAIT's bots
    "basil": Venue((32,), True, 100),
}


@dataclass(frozen=True)
class Order:
    """An entry as the user asks for it."""

    venue: str
    runtime: Path
    output: Path
    name: str
    settings: Settings
    bwapi_dll: Path | None = None
    wheels: Path | None = None
    small: bool = False
    """Leave out OpenBLAS even if the venue has no cap."""


def build_entry(order: Order, cache: Path, begin: Callable[[str], None]) -> dict[str, Any]:
    """Write the zip, and describe it. `begin` is told of each step."""
    try:
        with tempfile.TemporaryDirectory(prefix="praetor-entry-") as scratch:
            runtime = open_runtime(order.runtime, Path(scratch, "runtime"))
            _check(order, runtime)
            root = Path(scratch, "entry")
            _assemble(order, runtime, root, cache.absolute(), begin)
            begin("Zipping")
            _zip(root, order.output)
            return _describe(order, runtime, root)
    except OSError as error:
        raise InputError(f"{error.filename or order.output}: {error.strerror or error}") from None


def _check(order: Order, runtime: Runtime) -> None:
    venue = VENUES[order.venue]
    if runtime.bits not in venue.bits:
        wanted = f"{order.venue} runs only {venue.bits[0]}-bit programs"
        raise InputError(f"{order.runtime} is a {runtime.bits}-bit Python, and {wanted}")
    if not _NAME.fullmatch(order.name):
        allowed = "up to 24 letters, digits, spaces, _ or -, that Windows allows as a file's name"
        raise InputError(f"--name {order.name!r}: expected {allowed}")
    if order.output.is_dir() or order.output.suffix.lower() != ".zip":
        raise InputError(f"--output {order.output}: expected the name of a .zip file")
    if order.output.resolve() == order.runtime.resolve():
        raise InputError(f"--output {order.output} would replace the runtime")
    if order.bwapi_dll:
        windows.bitness(order.bwapi_dll)
    if venue.starts_exe or order.small:
        starter.find_compiler(runtime.bits)
    if sys.platform != "win32":
        windows.find_wine()
    order.output.parent.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=order.output.parent).close()


def _assemble(
    order: Order, runtime: Runtime, root: Path, cache: Path, begin: Callable[[str], None]
) -> None:
    ai = root / "AI"
    begin("Preparing Python and its libraries")
    python = shutil.copytree(prepared_python(runtime, order.wheels, cache), ai / "python")
    if order.small or VENUES[order.venue].cap_mb:
        blas.replace_openblas(python / "site-packages", runtime.bits)
    _copy_source(ai / "source" / "bot")
    _write_settings(order.settings, ai)
    begin("Compiling kernels")
    store = kernel_store(runtime, cache)
    windows.run_python(python, ["-m", "bot.tournament.precompile", str(store)], cache)
    if VENUES[order.venue].starts_exe:
        (python / "python.exe").rename(python / starter.HIDDEN_PYTHON)
        starter.build_exe(ai / f"{order.name}.exe", runtime.bits)
    else:
        (ai / "run_proxy.bat").write_bytes(starter.BATCH.encode())
        (ai / f"{order.name}.dll").touch()
    description = {"name": order.name, "race": "Protoss", "botType": "EXE"}
    (root / "bot.json").write_text(json.dumps(description, indent=2) + "\n")
    if order.bwapi_dll:
        shutil.copyfile(order.bwapi_dll, root / "BWAPI.dll")
    for name in ("read", "write"):
        (root / name).mkdir()


def kernel_store(runtime: Runtime, cache: Path) -> Path:
    """Compiled kernels are kept between packagings: only those that changed are compiled again."""
    return cache / f"kernels-{runtime.stem}-{runtime.bits}"


def _copy_source(target: Path) -> None:
    left_out = shutil.ignore_patterns("__pycache__", "shipped")
    shutil.copytree(Path(bot.__file__).parent, target, ignore=left_out)
    for folder in (CONFIG, MAPS):
        shutil.copytree(folder, target / "shipped" / folder.name)


def _write_settings(settings: Settings, ai: Path) -> None:
    plain = json.loads(json.dumps(settings.to_plain()))
    del plain["openbw"]  # paths of this machine
    if settings.strategy.folder:
        shutil.copytree(Path(settings.strategy.folder).expanduser(), ai / "strategies")
        plain["strategy"]["folder"] = "strategies"
    (ai / SETTINGS_NAME).write_text(yaml.safe_dump(plain, sort_keys=False))


def _zip(root: Path, output: Path) -> None:
    """An earlier entry of that name is replaced only by a whole one."""
    partial = output.with_name(f"{output.name}.partial")
    try:
        with zipfile.ZipFile(
            partial, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
        ) as archive:
            for path in sorted(root.rglob("*")):
                archive.write(path, path.relative_to(root))
        partial.replace(output)
    finally:
        partial.unlink(missing_ok=True)


def _describe(order: Order, runtime: Runtime, root: Path) -> dict[str, Any]:
    venue, warnings = VENUES[order.venue], []
    unpacked_mb = sum(path.stat().st_size for path in root.rglob("*") if path.is_file()) / _MB
    if venue.cap_mb and unpacked_mb > venue.cap_mb:
        warnings.append(f"unpacked, it is over the cap of {venue.cap_mb} MB")
    if venue.starts_exe and not order.bwapi_dll:
        warnings.append("it lacks the BWAPI.dll that the venue wants; give it with --bwapi-dll")
    if order.bwapi_dll and hashlib.md5(order.bwapi_dll.read_bytes()).hexdigest() != _BWAPI_440_MD5:
        warnings.append(f"{order.bwapi_dll} is not the released BWAPI 4.4.0")
    if missing := missing_dlls(root / "AI" / "python"):
        warnings.append(f"the venue may lack {', '.join(missing)}; put a copy in the runtime")
    return {
        "output": str(order.output),
        "venue": order.venue,
        "python": f"3.{runtime.minor}",
        "bits": runtime.bits,
        "zipped_mb": round(order.output.stat().st_size / _MB, 1),
        "unpacked_mb": round(unpacked_mb, 1),
        "cap_mb": venue.cap_mb,
        "warnings": warnings,
    }
