"""Builds a venue's entry: a zip from which the organiser installs nothing."""

import hashlib
import json
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.rules import Race
from bot.rules.races import RACE_TYPES
from bot.runtime.errors import InputError
from bot.runtime.settings import Settings
from bot.tournament import archives, blas, dlls, sources, starter, trial, windows
from bot.tournament.readme import readme
from bot.tournament.runtime import Runtime, open_runtime, prepared_python
from bot.tournament.venues import MB, VENUES, Manifest

_BWAPI_440_MD5 = "cf7a19fe79fad87f88177c6e327eaedc"
_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)\w[\w -]{0,23}(?<! )", re.ASCII | re.I)
_ROOM_TO_LEARN_MB = 2
_LARGE_LIBRARIES = (
    "AIIDE's rules object to large libraries, and numba's LLVM is one: "
    "ask the organiser before you enter"
)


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
    race: str = "protoss"
    bot: Path | None = None
    requirements: tuple[str, ...] = ()
    dlls: tuple[Path, ...] = ()
    """Folders with Microsoft's runtime."""


def build_entry(order: Order, cache: Path, begin: Callable[[str], None]) -> dict[str, Any]:
    """Write the zip, and describe it. `begin` is told of each step.

    An earlier entry of that name is replaced only by one that has passed its trial.
    """
    draft, cache = order.output.with_name(f"{order.output.name}.partial"), cache.absolute()
    try:
        with tempfile.TemporaryDirectory(prefix="praetor-entry-") as scratch:
            runtime = open_runtime(order.runtime, Path(scratch, "runtime"))
            _check(order, runtime)
            root = Path(scratch, "entry")
            ai = root if VENUES[order.venue].starts_exe else root / "AI"
            own = sources.own_files(order.bot) if order.bot else []
            manifest = _assemble(order, runtime, own, ai, cache, begin)
            _dress(order, runtime, manifest, root, ai)
            begin("Zipping")
            try:
                archives.write_zip(root, draft)
                trials = _try(order, draft, cache, begin)
                facts = _describe(order, runtime, root, ai, draft)
                draft.replace(order.output)
            finally:
                draft.unlink(missing_ok=True)
            return {**facts, "own_files": [path.as_posix() for path in own], "trials": trials}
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
    if " " in order.name and not venue.starts_exe:
        raise InputError(f"--name {order.name!r}: a space breaks {order.venue}'s runner; use _")
    if "bwapi" in order.name.lower():
        raise InputError(f"--name {order.name!r}: a runner would take that for BWAPI's own file")
    if order.output.is_dir() or order.output.suffix.lower() != ".zip":
        raise InputError(f"--output {order.output}: expected the name of a .zip file")
    if order.output.resolve() == order.runtime.resolve():
        raise InputError(f"--output {order.output} would replace the runtime")
    for requirement in order.requirements:
        if not requirement.strip() or requirement.startswith("-"):
            raise InputError(f"--require {requirement!r}: expected a name, a .whl or a .txt file")
    if order.bwapi_dll:
        windows.bitness(order.bwapi_dll)
    dlls.offered_dlls(order.dlls, runtime.bits)
    if venue.starts_exe or order.small:
        windows.find_compiler(runtime.bits)
    if sys.platform != "win32":
        windows.find_wine()
    order.output.parent.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=order.output.parent).close()


def _assemble(
    order: Order,
    runtime: Runtime,
    own: list[Path],
    ai: Path,
    cache: Path,
    begin: Callable[[str], None],
) -> Manifest:
    """All that is the same at every venue."""
    begin("Preparing Python and its libraries")
    prepared = prepared_python(runtime, order.wheels, cache, order.requirements)
    python = shutil.copytree(prepared, ai / "python")
    if order.small or VENUES[order.venue].cap_mb:
        blas.replace_openblas(python / "site-packages", runtime.bits)
    dlls.take_along(dlls.offered_dlls(order.dlls, runtime.bits), python)
    sources.copy_praetor(ai / "source")
    sources.write_settings(order.settings, ai)
    bot = sources.copy_own(order.bot, own, ai) if order.bot else None
    manifest = Manifest(order.venue, order.name, order.race, bot)
    manifest.save(ai)
    begin("Compiling kernels")
    store = cache / f"kernels-{runtime.stem}-{runtime.bits}"  # only what has changed is compiled
    windows.run_python(python, ["-m", "bot.tournament.precompile", str(store)], cache)
    return manifest


def _dress(order: Order, runtime: Runtime, manifest: Manifest, root: Path, ai: Path) -> None:
    """Add what this venue's runner looks for."""
    python = ai / "python"
    if VENUES[order.venue].starts_exe:
        (python / "python.exe").rename(python / starter.HIDDEN_PYTHON)
        starter.build_exe(ai / f"{order.name}.exe", runtime.bits)
        dlls.supply_path_functions(python, runtime.bits)
    else:
        (ai / "run_proxy.bat").write_bytes(starter.BATCH.encode())
        (ai / f"{order.name}.dll").touch()
        description = {"name": order.name, "race": order.race.title(), "botType": "EXE"}
        (root / "bot.json").write_text(json.dumps(description, indent=2) + "\n")
        for name in ("read", "write"):
            (root / name).mkdir()
    named = tuple(Path(r).name if r.endswith((".whl", ".txt")) else r for r in order.requirements)
    (root / "README.md").write_text(readme(manifest, runtime, named), "utf-8", newline="\r\n")
    if order.bwapi_dll:
        shutil.copyfile(order.bwapi_dll, root / "BWAPI.dll")


def _try(
    order: Order, draft: Path, cache: Path, begin: Callable[[str], None]
) -> list[dict[str, Any]]:
    trials = []
    for race in RACE_TYPES if order.race == "random" else [Race[order.race.upper()]]:
        begin(f"Playing {trial.FRAMES:,} frames as {race.name.title()}")
        learns = order.settings.strategy.learn
        trials.append(trial.try_entry(draft, race, cache, order.bot is not None, learns))
    return trials


def _describe(order: Order, runtime: Runtime, root: Path, ai: Path, draft: Path) -> dict[str, Any]:
    venue, warnings = VENUES[order.venue], []
    notes: list[str] = []
    unpacked_mb = archives.size_of(root) / MB
    if venue.cap_mb and unpacked_mb > venue.cap_mb:
        warnings.append(f"unpacked, it is over the cap of {venue.cap_mb} MB")
    elif venue.cap_mb and unpacked_mb > venue.cap_mb - _ROOM_TO_LEARN_MB:
        warnings.append(f"under {_ROOM_TO_LEARN_MB} MB of the cap are left for learning files")
    if venue.starts_exe and not order.bwapi_dll:
        warnings.append("it lacks the BWAPI.dll that the venue wants; give it with --bwapi-dll")
    if order.bwapi_dll and hashlib.md5(order.bwapi_dll.read_bytes()).hexdigest() != _BWAPI_440_MD5:
        warnings.append(f"{order.bwapi_dll} is not the released BWAPI 4.4.0")
    if missing := dlls.missing_runtime(ai):
        warnings.append(f"the venue may lack {', '.join(missing)}; give a copy with --dlls")
    if venue.starts_exe:  # BASIL's bots are uploaded to SSCAIT
        faults = [f"on Windows 7, {fault}" for fault in dlls.windows_7_faults(ai, runtime.bits)]
        (warnings if order.venue == "sscait" else notes).extend(faults)
    if order.venue == "aiide":
        notes.append(_LARGE_LIBRARIES)
    return {
        "output": str(order.output),
        "venue": order.venue,
        "name": order.name,
        "race": order.race,
        "python": f"3.{runtime.minor}",
        "bits": runtime.bits,
        "zipped_mb": round(draft.stat().st_size / MB, 1),
        "unpacked_mb": round(unpacked_mb, 1),
        "cap_mb": venue.cap_mb,
        "warnings": warnings,
        "notes": notes,
    }
