"""What a venue starts: a batch file, or a small `.exe`."""

from pathlib import Path

from bot.tournament.windows import compile_c
from bot.tournament.windows import find_compiler as find_compiler

ARGUMENTS = "-B -m bot.tournament.entry"
BATCH = f'@"%~dp0python\\python.exe" {ARGUMENTS}\r\n'
HIDDEN_PYTHON = "python.bin"
"""What the `.exe` calls python.exe, since its venues want no second `.exe`."""
SOURCE = Path(__file__).with_suffix(".c")
_ENTRY_POINTS = {32: "_start", 64: "start"}


def build_exe(path: Path, bits: int) -> None:
    options = ["-Os", "-s", "-nostdlib", f"-Wl,--no-insert-timestamp,-e,{_ENTRY_POINTS[bits]}"]
    compile_c(bits, *options, SOURCE, "-o", path, "-lkernel32")
