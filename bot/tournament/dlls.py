"""The DLLs that an entry needs beyond its own: Microsoft's runtime, and what Windows 7 lacks."""

import re
import shutil
import tempfile
from pathlib import Path

from bot.matches.installation import entries
from bot.runtime.errors import InputError
from bot.tournament import starter, windows

PATH_DLL = "api-ms-win-core-path-l1-1-0.dll"
PATH_SOURCE = Path(__file__).with_name("pathcch.c")
_UNIVERSAL, _UNIVERSAL_CORE = "api-ms-win-crt-", "ucrtbase.dll"
_COMPILER_RUNTIME = ("msvcp1", "vcruntime")
_WINDOWS_7 = (6, 1)
_HEADERS = {
    "windows.h": "kernel32 advapi32 user32 gdi32 ole32 oleaut32 version winmm rpcrt4 crypt32",
    "ws2tcpip.h": "ws2_32",
    "iphlpapi.h": "iphlpapi",
    "psapi.h": "psapi",
    "shlwapi.h": "shlwapi",
    "bcrypt.h": "bcrypt",
    "dbghelp.h": "dbghelp",
    "tlhelp32.h": "",
    "shlobj.h": "shell32",
}
"""The DLLs of Windows 7, by the header that declares their functions."""
_IN_WINDOWS_7 = {f"{name}.dll" for names in _HEADERS.values() for name in names.split()}
_UNDECLARED = {"RtlUnwind", "RtlUnwindEx", "RtlPcToFileHeader", "SystemFunction036"}
"""Windows 7 has these, though not every version of the headers names them."""
_DECLARED_TOO_EARLY = {
    *("GetSystemTimePreciseAsFileTime", "SetThreadDescription", "GetThreadDescription"),
    *("WaitOnAddress", "WakeByAddressAll", "WakeByAddressSingle", "GetTempPath2W"),
    *("CreateFile2", "CopyFile2", "GetCurrentThreadStackLimits", "PrefetchVirtualMemory"),
}
"""Windows 7 lacks these, though some versions of the headers offer them for it."""


def supply_path_functions(python: Path, bits: int) -> None:
    options = "-Os", "-s", "-shared", "-nostdlib", "-Wl,--no-insert-timestamp,--kill-at,-e,0"
    windows.compile_c(
        bits, *options, PATH_SOURCE, "-o", python / PATH_DLL, "-lshlwapi", "-lkernel32"
    )


def offered_dlls(folders: tuple[Path, ...], bits: int) -> dict[str, Path]:
    """The DLLs of that bitness in the user's folders, by name in lower case."""
    offered: dict[str, Path] = {}
    for folder in folders:
        dlls = {name: path for name, path in entries(folder).items() if name.endswith(".dll")}
        fitting = {name: path for name, path in dlls.items() if windows.bitness(path) == bits}
        if not fitting:
            raise InputError(f"--dlls {folder}: it holds no {bits}-bit DLL")
        offered |= fitting
    return offered


def take_along(offered: dict[str, Path], python: Path) -> None:
    """Copy in those that the entry's programs import, and those that these import in turn."""
    unread = windows.programs(python)
    taken: set[str] = set()
    while unread:
        wanted = set(windows.imports(unread.pop()))
        if any(name.startswith(_UNIVERSAL) for name in wanted):  # they only forward to it
            wanted.add(_UNIVERSAL_CORE)
        for name in sorted(wanted & offered.keys() - taken):
            taken.add(name)
            unread.append(shutil.copyfile(offered[name], python / name))


def missing_runtime(ai: Path) -> list[str]:
    """The parts of Microsoft's C++ runtime that the entry needs, and lacks."""
    shipped = _shipped(ai)
    needed = {name for program in shipped.values() for name in windows.imports(program)}
    return sorted(name for name in needed - shipped.keys() if name.startswith(_COMPILER_RUNTIME))


def windows_7_faults(ai: Path, bits: int) -> list[str]:
    """What would keep any of the entry's programs from loading on Windows 7."""
    shipped, known = _shipped(ai), _windows_7_functions(bits)
    exported: dict[str, set[str]] = {}
    faults = {}
    for program in shipped.values():
        # The stubs of the Universal CRT claim Windows 10, which is held only against an .exe.
        if windows.oldest_windows(program) > _WINDOWS_7 and program.suffix.lower() != ".dll":
            faults[f"{program.name} is built for a later Windows"] = True
        for dll, names in windows.imports(program).items():
            if dll in shipped:
                exported[dll] = exported.get(dll) or windows.exports(shipped[dll])
                lacking = names - exported[dll]
            elif dll in _IN_WINDOWS_7:
                lacking = names - known
            elif dll.startswith(_UNIVERSAL):
                faults["it needs the Universal CRT, from update KB2999226 or --dlls"] = True
                continue
            elif dll == "msvcrt.dll" or dll.startswith(_COMPILER_RUNTIME):
                continue
            else:
                lacking = {"anything"}
            if lacking:
                what = f"{', '.join(sorted(lacking)[:3])} from {dll}"
                faults[f"{program.name} cannot import {what}"] = True
    return list(faults)


def _shipped(ai: Path) -> dict[str, Path]:
    """BWAPI.dll is the venue's own affair."""
    programs = [*windows.programs(ai), *ai.glob(f"python/{starter.HIDDEN_PYTHON}")]
    named = {path.name.lower(): path for path in programs if path.stat().st_size}
    return {name: path for name, path in named.items() if name != "bwapi.dll"}


def _windows_7_functions(bits: int) -> set[str]:
    """Those that mingw-w64's headers declare when they are told to build for it."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "all.c")
        headers = ["winsock2.h", *_HEADERS]
        source.write_text("".join(f"#include <{header}>\n" for header in headers))
        target = "-D_WIN32_WINNT=0x0601", "-DWINVER=0x0601", "-DNTDDI_VERSION=0x06010100"
        text = windows.compile_c(bits, "-E", "-P", *target, source)
    return (set(re.findall(r"\b(\w+)\s*\(", text)) | _UNDECLARED) - _DECLARED_TOO_EARLY
