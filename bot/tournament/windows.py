"""Windows programs: what they need, and running them, through Wine where this is not Windows."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import pefile

from bot.runtime.errors import InputError

_BITS = {0x14C: 32, 0x8664: 64}
_IMPORT_TABLE = pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]


def bitness(program: Path) -> int:
    with _open(program) as image:
        if image.FILE_HEADER.Machine not in _BITS:
            raise InputError(f"{program.name}: not built for x86 or x64")
        return _BITS[image.FILE_HEADER.Machine]


def imported_dlls(program: Path) -> set[str]:
    with _open(program) as image:
        image.parse_data_directories([_IMPORT_TABLE], import_dllnames_only=True)
        return {e.dll.decode().lower() for e in getattr(image, "DIRECTORY_ENTRY_IMPORT", ())}


def imported_names(program: Path, dll: str) -> set[str]:
    with _open(program) as image:
        image.parse_data_directories([_IMPORT_TABLE])
        tables = getattr(image, "DIRECTORY_ENTRY_IMPORT", ())
        return {i.name.decode() for e in tables if e.dll.decode() == dll for i in e.imports}


def _open(program: Path) -> pefile.PE:
    try:
        return pefile.PE(data=program.read_bytes(), fast_load=True)
    except pefile.PEFormatError:
        raise InputError(f"{program.name}: not a Windows program") from None


def find_wine() -> str:
    if found := shutil.which("wine"):
        return found
    raise InputError("wine, which runs the entry's Python to compile kernels, is not on the PATH")


def wine_environment(prefix: Path) -> dict[str, str]:
    """Make the prefix if it is new. Its services start here, so they hold nobody's pipes open."""
    quiet = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
    environment = {**os.environ, **quiet, "WINEPREFIX": str(prefix.absolute())}
    prefix.mkdir(parents=True, exist_ok=True)
    nowhere = subprocess.DEVNULL
    subprocess.run([find_wine(), "wineboot"], env=environment, stdout=nowhere, stderr=nowhere)
    return environment


def run_python(folder: Path, arguments: Sequence[str], cache: Path) -> None:
    """Run the python.exe in `folder`, from there."""
    command, environment = [str(folder / "python.exe"), "-B", *arguments], None
    if sys.platform != "win32":
        command, environment = [find_wine(), *command], wine_environment(cache / "wine")
    run_tool("the runtime's python.exe", command, cwd=folder, env=environment)


def run_tool(
    name: str, command: Sequence[str], cwd: Path | None = None, env: dict[str, str] | None = None
) -> None:
    done = subprocess.run(command, cwd=cwd, env=env, input=b"", capture_output=True)
    if done.returncode:
        lines = (done.stderr or done.stdout).decode(errors="replace").strip().splitlines()
        errors = [line for line in lines if "error" in line.lower()]
        raise InputError(f"{name} failed: {(errors or lines or [str(done.returncode)])[-1]}")
