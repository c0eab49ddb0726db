"""Swaps numpy's OpenBLAS for `blas.c`. With OpenBLAS, no entry fits under 100 MB."""

import re
import tempfile
from pathlib import Path

from bot.runtime.errors import InputError
from bot.tournament import windows

SOURCE = Path(__file__).with_suffix(".c")
_PROVIDED = re.compile(r"cblas_[sd](dot|axpy|gemv|gemm|syrk)")


def replace_openblas(libraries: Path, bits: int) -> None:
    """The stand-in takes its file name, and exports all that numpy imports from it."""
    found = list(libraries.glob("numpy*/**/*openblas*.dll"))
    if len(found) != 1:
        raise InputError("a small entry needs numpy's own wheel, with its one OpenBLAS")
    (dll,) = found
    programs = libraries.glob("numpy/**/*.pyd")
    names = sorted(
        {name for pyd in programs for name in windows.imports(pyd).get(dll.name.lower(), ())}
    )
    wide = any(name.endswith("64_") for name in names)
    with tempfile.TemporaryDirectory() as scratch:
        exports = Path(scratch, "blas.def")
        exports.write_text("\n".join(["EXPORTS", *map(_export, names)]))
        options = (
            "-O2",
            "-s",
            "-shared",
            "-static-libgcc",
            f"-DINT={'long long' if wide else 'int'}",
        )
        windows.compile_c(bits, *options, SOURCE, exports, "-o", dll)


def _export(name: str) -> str:
    ours = found[0] if (found := _PROVIDED.search(name)) else "unsupported"
    return name if name == ours else f"{name} = {ours}"
