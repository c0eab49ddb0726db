"""Windows programs: what they need, and running them, through Wine where this is not Windows."""

import os
import shutil
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, Popen
from typing import IO, Any

import pefile
from filelock import FileLock

from bot.runtime.errors import InputError

_BITS = {0x14C: 32, 0x8664: 64}
_IMPORT_TABLE = pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]
_EXPORT_TABLE = pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_EXPORT"]
_SUFFIXES = (".exe", ".dll", ".pyd")
_COMPILERS = {32: "i686-w64-mingw32-gcc", 64: "x86_64-w64-mingw32-gcc"}
_OURS = ("PRAETOR_", "NUMBA_", "PYTHON")
"""Variables that a venue would not have set."""


def bitness(program: Path) -> int:
    with _open(program) as image:
        if image.FILE_HEADER.Machine not in _BITS:
            raise InputError(f"{program.name}: not built for x86 or x64")
        return _BITS[image.FILE_HEADER.Machine]


def oldest_windows(program: Path) -> tuple[int, int]:
    """The version below which Windows refuses to load it. Windows 7 is (6, 1)."""
    with _open(program) as image:
        header = image.OPTIONAL_HEADER
        return header.MajorSubsystemVersion, header.MinorSubsystemVersion


def imports(program: Path) -> dict[str, set[str]]:
    """The functions that it needs in order to load, by the DLL's name in lower case."""
    found: dict[str, set[str]] = {}
    with _open(program) as image:
        image.parse_data_directories([_IMPORT_TABLE])
        for table in getattr(image, "DIRECTORY_ENTRY_IMPORT", ()):
            names = (entry.name.decode() for entry in table.imports if entry.name)
            found.setdefault(table.dll.decode().lower(), set()).update(names)
    return found


def exports(program: Path) -> set[str]:
    with _open(program) as image:
        image.parse_data_directories([_EXPORT_TABLE])
        table = getattr(image, "DIRECTORY_ENTRY_EXPORT", None)
        return {symbol.name.decode() for symbol in table.symbols if symbol.name} if table else set()


def programs(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES)
    return sorted(found)


def _open(program: Path) -> pefile.PE:
    try:
        return pefile.PE(data=program.read_bytes(), fast_load=True)
    except pefile.PEFormatError:
        raise InputError(f"{program.name}: not a Windows program") from None


def find_compiler(bits: int) -> str:
    name = _COMPILERS[bits]
    if found := shutil.which(name):
        return found
    raise InputError(f"{name}, which this entry needs from mingw-w64, is not on the PATH")


def compile_c(bits: int, *arguments: str | Path) -> str:
    """Run mingw-w64's compiler, and return what it printed."""
    return run_tool(_COMPILERS[bits], [find_compiler(bits), *map(str, arguments)])


def find_wine() -> str:
    if found := shutil.which("wine"):
        return found
    raise InputError("wine, which runs the entry's Python, is not on the PATH")


class Windows:
    """Runs programs of one bitness. Wine's prefix for them is kept in `cache`."""

    def __init__(self, bits: int, cache: Path) -> None:
        self.prefix = cache.absolute() / f"wine-{bits}"
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith(_OURS)
        }
        self._wine = [] if sys.platform == "win32" else [find_wine()]
        cache.mkdir(parents=True, exist_ok=True)
        if self._wine:
            self.environment |= {
                "WINEPREFIX": str(self.prefix),
                "WINEARCH": f"win{bits}",
                "WINEDEBUG": "-all",
                "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            }
            with self.lock():
                if not (self.prefix / "drive_c").exists():
                    self.run("wineboot", ["wineboot"], cache)

    def lock(self) -> FileLock:
        """Keeps other runs of Praetor out of the prefix, whose programs share one game table."""
        return FileLock(self.prefix.with_suffix(".lock"))

    def path(self, path: Path) -> str:
        """A path as Windows programs write it."""
        return ("Z:" if self._wine else "") + str(path.absolute()).replace("/", "\\")

    def run(self, name: str, command: Sequence[str], folder: Path) -> str:
        return run_tool(name, [*self._wine, *command], folder, self.environment)

    def start(self, command: Sequence[str], folder: Path, **streams: Any) -> "Popen[bytes]":
        return Popen([*self._wine, *command], cwd=folder, env=self.environment, **streams)


def run_python(folder: Path, arguments: Sequence[str], cache: Path) -> None:
    """Run the python.exe in `folder`, from there."""
    python = folder / "python.exe"
    system = Windows(bitness(python), cache)
    system.run("the runtime's python.exe", [str(python), "-B", *arguments], folder)


class Printed:
    """What comes down a pipe. Its end is not awaited, since Wine's services may hold it open.

    A file would not do: under Wine, Python dies at start-up if its output is a Unix file.
    """

    def __init__(self, pipe: IO[bytes] | None) -> None:
        assert pipe
        self._content = bytearray()
        self._reader = threading.Thread(
            target=self._read, args=[os.dup(pipe.fileno())], daemon=True
        )
        self._reader.start()
        pipe.close()

    def text(self) -> str:
        self._reader.join(2)
        return self._content.decode(errors="replace")

    def _read(self, descriptor: int) -> None:
        while more := os.read(descriptor, 1 << 16):
            self._content += more
        os.close(descriptor)


def run_tool(
    name: str, command: Sequence[str], cwd: Path | None = None, env: dict[str, str] | None = None
) -> str:
    """Returns what it printed."""
    process = Popen(command, cwd=cwd, env=env, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT)
    printed = Printed(process.stdout)
    code, output = process.wait(), printed.text()
    if code:
        raise InputError(f"{name} failed: {last_error(output) or code}")
    return output


def last_error(output: str) -> str:
    lines = output.strip().splitlines()
    errors = [line for line in lines if "error" in line.lower()]
    return (errors or lines or [""])[-1].strip()
