"""A 32-bit entry, packaged and played under Wine.

The first run compiles every kernel there, which takes minutes. Later ones compile what has changed.
"""

import json
import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from bot.rules import Race
from bot.runtime.errors import InputError
from bot.runtime.folders import user_folder
from bot.runtime.settings import load_settings
from bot.tournament import dlls, trial, windows
from bot.tournament.package import Order, build_entry

CACHE = user_folder("cache") / "entries"
RUNTIME = Path(os.environ.get("PRAETOR_TEST_RUNTIME") or user_folder("cache") / "runtimes/win32")
TOOLS = ["i686-w64-mingw32-gcc", *(["wine"] if sys.platform != "win32" else [])]

pytestmark = [
    pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason=f"needs {' and '.join(TOOLS)}"),
    pytest.mark.skipif(not RUNTIME.exists(), reason=f"no 32-bit Windows Python is at {RUNTIME}"),
]
COMPARE_PATH_FUNCTIONS = r"""
import ctypes, json, sys

def answers(dll):
    found, out, rest = [], ctypes.create_unicode_buffer(261), ctypes.c_wchar_p()
    for path in sys.argv[2:]:
        text = ctypes.create_unicode_buffer(path)
        found.append([dll.PathCchSkipRoot(text, ctypes.byref(rest)) or rest.value])
        if path[1] == ":":
            found[-1].append(dll.PathCchCanonicalizeEx(out, 261, path, 0) or out.value)
            found[-1].append(dll.PathCchCombineEx(out, 261, out, "..\\source", 0) or out.value)
    return found

print(json.dumps([answers(ctypes.WinDLL(name)) for name in (sys.argv[1], "kernelbase")]))
"""


@pytest.fixture(scope="module")
def entry(tmp_path_factory):
    output = tmp_path_factory.mktemp("entry") / "entry.zip"
    order = Order("basil", RUNTIME, output, "Praetor", load_settings(), race="random")
    return build_entry(order, CACHE, lambda step: None)


def test_it_mines_builds_and_learns_as_each_race_inside_basils_limits(entry):
    assert len(entry["trials"]) == 3
    for played in entry["trials"]:
        assert played["minerals_mined"] > 500 and played["buildings_begun"] and played["has_learnt"]
        assert played["installed_mb"] < 96 and played["peak_rss_mb"] < 600
    assert not [note for note in entry["notes"] if "cannot import" in note or "later" in note]


def test_the_trial_notices_a_dead_entry(entry, tmp_path):
    with (
        zipfile.ZipFile(entry["output"]) as alive,
        zipfile.ZipFile(tmp_path / "dead.zip", "w") as dead,
    ):
        for name in alive.namelist():
            if not name.endswith("llvmlite.dll"):
                dead.writestr(name, alive.read(name))
    with pytest.raises(InputError, match=r"no entry was written.*llvmlite"):
        trial.try_entry(tmp_path / "dead.zip", Race.PROTOSS, CACHE, False, True)


def test_the_path_functions_for_windows_7_agree_with_the_systems(tmp_path):
    if not RUNTIME.is_dir():
        pytest.skip("the runtime is a zip")
    dlls.supply_path_functions(tmp_path, 32)
    ours = (tmp_path / dlls.PATH_DLL).rename(tmp_path / "ours.dll")
    paths = [r"C:\a\.\b\..\c", r"c:\Star Craft\AI\python", "D:\\", r"\a\b", r"a\b"]
    paths += [r"\\host\share\a", r"\\?\C:\a", r"\\?\UNC\host\share\a"]
    system = windows.Windows(32, CACHE)
    command = [
        str(RUNTIME / "python.exe"),
        "-BSc",
        COMPARE_PATH_FUNCTIONS,
        system.path(ours),
        *paths,
    ]
    found, wanted = json.loads(system.run("python", command, tmp_path))
    assert found == wanted and found[0] == [r"a\.\b\..\c", r"C:\a\c", r"C:\a\source"]
