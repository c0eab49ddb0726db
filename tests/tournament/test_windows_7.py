import shutil

import pytest

from bot.tournament import dlls, windows

pytestmark = pytest.mark.skipif(not shutil.which("i686-w64-mingw32-gcc"), reason="no mingw-w64")


def library(path, exports="nothing", **imports):
    """A DLL that exports one function, and imports one from each of the DLLs named."""
    path.parent.mkdir(parents=True, exist_ok=True)
    calls = "".join(f"{function}();" for function in imports.values())
    source = path.with_suffix(".c")
    source.write_text(f"__declspec(dllexport) void {exports}(void) {{ {calls} }}")
    stubs = []
    for dll, function in imports.items():
        stub = path.with_name(f"{function}.def")
        stub.write_text(f"LIBRARY {dll.replace('_', '-')}.dll\nEXPORTS\n{function}\n")
        stubs.append(stub.with_suffix(".a"))
        windows.run_tool("dlltool", ["i686-w64-mingw32-dlltool", "-d", stub, "-l", stubs[-1]])
    options = "-std=c89", "-w", "-shared", "-nostdlib", "-Wl,-e,0"
    windows.compile_c(32, *options, source, *stubs, "-o", path)


def test_every_import_is_held_against_windows_7(tmp_path):
    python = tmp_path / "python"
    library(python / "old.dll", kernel32="GetTickCount64", new="nothing")
    library(python / "new.dll", kernel32="GetProcessMitigationPolicy", combase="RoInitialize")
    library(python / "py.dll", api_ms_win_core_path_l1_1_0="PathCchSkipRoot", old="missing")
    assert set(dlls.windows_7_faults(tmp_path, 32)) == {
        "new.dll cannot import GetProcessMitigationPolicy from kernel32.dll",
        "new.dll cannot import anything from combase.dll",
        "py.dll cannot import anything from api-ms-win-core-path-l1-1-0.dll",
        "py.dll cannot import missing from old.dll",
    }
    dlls.supply_path_functions(python, 32)
    assert not any("path" in fault for fault in dlls.windows_7_faults(tmp_path, 32))


def test_only_the_runtime_that_is_needed_is_taken_along(tmp_path):
    python, given = tmp_path / "AI" / "python", tmp_path / "given"
    library(python / "llvm.dll", msvcp140="cpp")
    library(given / "MSVCP140.dll", "cpp", api_ms_win_crt_math_l1_1_0="root")
    for name in ("api-ms-win-crt-math-l1-1-0", "ucrtbase", "mfc140"):
        library(given / f"{name}.dll", "root")
    assert dlls.missing_runtime(python.parent) == ["msvcp140.dll"]
    dlls.take_along(dlls.offered_dlls((given,), 32), python)
    taken = {path.stem for path in python.glob("*.dll")} - {"llvm"}
    assert taken == {"msvcp140", "api-ms-win-crt-math-l1-1-0", "ucrtbase"}
    assert not dlls.missing_runtime(python.parent) + dlls.windows_7_faults(python.parent, 32)
