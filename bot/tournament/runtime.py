"""An entry's Python: the user's Windows runtime, trimmed, with its libraries and compiled."""

import fnmatch
import hashlib
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bot.matches.installation import entries
from bot.runtime.errors import InputError
from bot.tournament import archives, windows

_PROVEN = ("numpy==1.24.4", "numba==0.57.1", "pyyaml")
"""The last with 32-bit wheels. They stop at Python 3.11; later ones get the newest releases."""
_NEWEST = ("numpy", "numba<0.69", "pyyaml")
_PLATFORMS = {32: "win32", 64: "win_amd64"}
_UNUSED_STANDARD = (
    "__pycache__ site-packages test tests idlelib tkinter turtle* ensurepip lib2to3 distutils "
    "pydoc_data sqlite3 venv msilib curses dbm wsgiref xmlrpc"
)
_UNUSED_EXTENSIONS = "_test* _ctypes_test* _tkinter* _ssl* _hashlib* _sqlite3* _msi* xx* winsound*"
_UNUSED_IN_LIBRARIES = (
    "bin numpy/f2py numpy/distutils numpy/*/include numpy/**/tests numba/tests numba/cuda/tests "
    "llvmlite/tests **/*.pyi **/*.lib **/*.pxd **/*.[ch] **/*.exe "
    "numpy/core/_simd.* numba/np/ufunc/*pool.*.pyd"
)
_UNUSED_BY_PROVEN = (
    "site-packages/numba/cuda site-packages/numba/pycc site-packages/numpy/array_api "
    "site-packages/yaml/_yaml.* site-packages/*/RECORD"
)
"""Cuts that are known to be safe only with those very releases."""
_UNUSED_ALONE = "_decimal.pyd _elementtree.pyd pyexpat.pyd libexpat.dll _zoneinfo.pyd"
_PART_OF_WINDOWS = ("api-ms-", "ucrtbase")
_COMPILE = """
import compileall, py_compile, sys
mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
for folder in ('Lib', 'site-packages'):
    compileall.compile_dir(folder, quiet=2, legacy=True, invalidation_mode=mode,
                           optimize=int(sys.argv[1]))
# numpy cannot be imported without this file's docstrings.
compileall.compile_file('site-packages/numpy/core/multiarray.py', quiet=2, force=True, legacy=True,
                        invalidation_mode=mode)
"""


@dataclass(frozen=True)
class Runtime:
    """A Windows Python as the user gave it."""

    folder: Path
    bits: int
    minor: int

    @property
    def stem(self) -> str:
        return f"python3{self.minor}"

    @property
    def takes_proven(self) -> bool:
        return self.minor <= 11


def open_runtime(path: Path, scratch: Path) -> Runtime:
    """`path` is a folder, or python.org's embeddable zip, which is unpacked in `scratch`."""
    folder = _unzip(path, scratch) if path.is_file() else path
    files = entries(folder)
    minors = [int(found[1]) for name in files if (found := re.fullmatch(r"python3(\d+).dll", name))]
    if "python.exe" not in files or not minors:
        raise InputError(f"{path}: not a Windows Python, which holds python.exe and python3*.dll")
    runtime = Runtime(folder, windows.bitness(files["python.exe"]), max(minors))
    if runtime.minor < 10:
        raise InputError(f"{path}: Python 3.{runtime.minor} is too old; Praetor needs 3.10")
    if runtime.bits == 32 and runtime.minor > 10:
        raise InputError(f"{path}: numba has 32-bit wheels for no Python after 3.10")
    return runtime


def prepared_python(
    runtime: Runtime, wheels: Path | None, cache: Path, requirements: Sequence[str] = ()
) -> Path:
    """The entry's `python` folder. It is kept in `cache`, since it takes a while to make."""
    digest = hashlib.sha256(entries(runtime.folder)[f"{runtime.stem}.dll"].read_bytes())
    digest.update(Path(__file__).read_bytes())
    digest.update(repr([list(entries(runtime.folder)), wheels and list(entries(wheels))]).encode())
    for requirement in requirements:
        is_file = os.path.isfile(requirement)  # noqa: PTH113, as a Path raises on a long name
        digest.update(Path(requirement).read_bytes() if is_file else requirement.encode())
    # Another library may need docstrings, or any part of the standard library.
    is_spare = runtime.takes_proven and not requirements
    prepared = cache / f"{runtime.stem}-{runtime.bits}-{digest.hexdigest()[:12]}"
    if not prepared.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            folder = Path(scratch, "python")
            _install_libraries(runtime, wheels, requirements, folder / "site-packages")
            _copy_interpreter(runtime, folder)
            level = "2" if is_spare else "0"  # 2 drops docstrings
            windows.run_python(folder, ["-c", _COMPILE, level], cache)
            _remove(folder, "site-packages/**/*.py")  # their bytecode stays
            if runtime.takes_proven:
                _remove(folder, _UNUSED_BY_PROVEN)
            if is_spare:
                _remove(folder, _UNUSED_ALONE)
            _zip_standard_library(folder / "Lib", folder / f"{runtime.stem}.zip")
            with suppress(OSError):  # another run has just made the same
                folder.rename(prepared)
    return prepared


def _unzip(path: Path, scratch: Path) -> Path:
    archives.unzip(path, scratch)
    inside = list(scratch.glob("*"))
    return inside[0] if len(inside) == 1 and inside[0].is_dir() else scratch


def _install_libraries(
    runtime: Runtime, wheels: Path | None, requirements: Sequence[str], target: Path
) -> None:
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
    command += ["--target", str(target), "--only-binary", ":all:"]
    command += ["--platform", _PLATFORMS[runtime.bits], "--python-version", f"3.{runtime.minor}"]
    command += ["--no-index", "--find-links", str(wheels)] if wheels else []
    for requirement in requirements:
        command += ["-r", requirement] if requirement.lower().endswith(".txt") else [requirement]
    windows.run_tool("pip", [*command, *(_PROVEN if runtime.takes_proven else _NEWEST)])
    _remove(target, _UNUSED_IN_LIBRARIES)


def _remove(folder: Path, patterns: str) -> None:
    for pattern in patterns.split():
        for path in list(folder.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def _copy_interpreter(runtime: Runtime, target: Path) -> None:
    """In the flat shape of the embeddable zip, whatever shape it came in."""
    offered: dict[str, Path] = {}
    for place in ("Library/bin", "DLLs", "."):  # conda's, an installation's, and everybody's
        if (runtime.folder / place).is_dir():
            offered.update(entries(runtime.folder / place))
    wanted = [
        "python.exe",
        "python3.dll",
        f"{runtime.stem}.zip",
        *fnmatch.filter(offered, "licen*"),
    ]
    for name in fnmatch.filter(offered, "*.pyd"):
        if not any(fnmatch.fnmatch(name, unused) for unused in _UNUSED_EXTENSIONS.split()):
            wanted.append(name)
    for name in offered.keys() & wanted:
        shutil.copyfile(offered[name], target / name)
    offered = {**_system_compiler_runtime(runtime), **offered}
    unread = windows.programs(target)
    while unread:
        for name in windows.imports(unread.pop()).keys() & offered.keys():
            if not name.startswith(_PART_OF_WINDOWS) and not (target / name).exists():
                unread.append(shutil.copyfile(offered[name], target / name))
    if f"{runtime.stem}.zip" not in offered:
        unused = shutil.ignore_patterns(*_UNUSED_STANDARD.split())
        shutil.copytree(runtime.folder / "Lib", target / "Lib", ignore=unused)
    # With this file, Python ignores the registry, the environment and the working folder.
    search_path = [f"{runtime.stem}.zip", "Lib", ".", "site-packages", "..\\source"]
    (target / f"{runtime.stem}._pth").write_text("\n".join(search_path) + "\n")


def _system_compiler_runtime(runtime: Runtime) -> dict[str, Path]:
    """LLVM needs msvcp140.dll, which the embeddable zip lacks and most Windows machines have."""
    if sys.platform != "win32":
        return {}
    system = Path(os.environ["SYSTEMROOT"])
    found = (
        dll for name in ("System32", "SysWOW64") for dll in system.glob(f"{name}/msvcp140.dll")
    )
    return {dll.name.lower(): dll for dll in found if windows.bitness(dll) == runtime.bits}


def _zip_standard_library(folder: Path, target: Path) -> None:
    if folder.exists():
        archives.write_zip(folder, target, "*.pyc")
        shutil.rmtree(folder)
