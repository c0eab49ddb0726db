"""What a venue starts: a batch file, or a small `.exe`."""

import shutil
from pathlib import Path

from bot.runtime.errors import InputError
from bot.tournament.windows import run_tool

ARGUMENTS = "-B -m bot.tournament.entry"
BATCH = f'@"%~dp0python\\python.exe" {ARGUMENTS}\r\n'
HIDDEN_PYTHON = "python.bin"
"""What the `.exe` calls python.exe, since its venues want no second `.exe`."""
SOURCE = Path(__file__).with_suffix(".c")
_COMPILERS = {32: "i686-w64-mingw32-gcc", 64: "x86_64-w64-mingw32-gcc"}
_ENTRY_POINTS = {32: "_start", 64: "start"}


def find_compiler(bits: int) -> str:
    if found := shutil.which(_COMPILERS[bits]):
        return found
    raise InputError(
        f"{_COMPILERS[bits]}, which this entry needs from mingw-w64, is not on the PATH"
    )


def build_exe(path: Path, bits: int) -> None:
    options = ["-Os", "-s", "-nostdlib", f"-Wl,--no-insert-timestamp,-e,{_ENTRY_POINTS[bits]}"]
    command = [find_compiler(bits), *options, str(SOURCE), "-o", str(path), "-lkernel32"]
    run_tool(_COMPILERS[bits], command)
