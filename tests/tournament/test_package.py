"""Packaging around a stand-in runtime. test_real_entry.py runs a real one."""

import json
import shutil
import struct
import tempfile
import zipfile
from pathlib import Path

import pytest

from bot.runtime.errors import InputError
from bot.runtime.settings import load_settings
from bot.tournament import package, trial, windows
from bot.tournament.installing import install
from bot.tournament.venues import Manifest
from tests.matches.helpers import run_praetor

needs_mingw = pytest.mark.skipif(not shutil.which("i686-w64-mingw32-gcc"), reason="no mingw-w64")


def program(bits):
    machine, magic, header_bytes = (0x14C, 0x10B, 224) if bits == 32 else (0x8664, 0x20B, 240)
    header = struct.pack("<HHIIIHHH", machine, 0, 0, 0, 0, header_bytes, 2, magic)
    return (b"MZ".ljust(60, b"\0") + struct.pack("<I", 64) + b"PE\0\0" + header).ljust(1024, b"\0")


def embeddable(folder, bits=64, stem="python310"):
    with zipfile.ZipFile(folder / "embed.zip", "w") as archive:
        for name in ("python.exe", "pythonw.exe", f"{stem}.dll", "_socket.pyd", "_ssl.pyd"):
            archive.writestr(name, program(bits))
        archive.writestr(f"{stem}.zip", "the standard library")
    return folder / "embed.zip"


def only_install(upload, race, *_):
    with tempfile.TemporaryDirectory() as folder:
        return {"race": race.name.lower(), "starts": install(upload, Path(folder)).command[-1]}


@pytest.fixture
def build(tmp_path, capsys, monkeypatch):
    real_tool = windows.run_tool

    def run_tool(name, command):
        if name != "pip":
            return real_tool(name, command)
        for part in ("__init__.pyc", "tests/test_all.py"):
            path = tmp_path.joinpath(command[command.index("--target") + 1], "numba", part)
            path.parent.mkdir(parents=True)
            path.write_text(" ".join(command))
        (path.parents[2] / "numpy/.libs").mkdir(parents=True)
        (path.parents[2] / "numpy/.libs/libopenblas.dll").write_bytes(program(32) * 1000)
        return None

    monkeypatch.setenv("PRAETOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(windows, "run_tool", run_tool)
    monkeypatch.setattr(windows, "run_python", lambda *_: None)
    monkeypatch.setattr(windows, "find_wine", lambda: "wine")
    monkeypatch.setattr(trial, "try_entry", only_install)

    def build(venue, runtime, *more):
        arguments = ("--venue", venue, "--runtime", runtime, "--output", tmp_path / "entry.zip")
        return run_praetor(capsys, "package", *arguments, *more)

    return build


def test_an_aiide_entry(build, tmp_path):
    report = build("AIIDE", embeddable(tmp_path), "--name", "Tassadar", "--config", "easy")
    root = tmp_path / "unzipped"
    shutil.unpack_archive(report["output"], root)
    ai, python = root / "AI", root / "AI" / "python"
    assert (ai / "Tassadar.dll").exists() and (root / "read").is_dir()
    assert "bot.tournament.entry" in (ai / "run_proxy.bat").read_text()
    assert (ai / "source/bot/shipped/config/default.yaml").exists()
    assert load_settings(ai / "settings.yaml") == load_settings("easy")
    assert (python / "_socket.pyd").exists() and not (python / "_ssl.pyd").exists()
    assert "win_amd64" in (python / "site-packages/numba/__init__.pyc").read_text()
    assert not (python / "site-packages/numba/tests").exists()
    assert 0 < report["zipped_mb"] <= report["unpacked_mb"]
    assert (report["cap_mb"], report["warnings"]) == (None, [])
    assert "large libraries" in report["notes"][0]
    assert 'package --venue aiide --name "Tassadar"' in (root / "README.md").read_text()
    assert "typer" in (ai / "source/pyproject.toml").read_text()
    assert report["trials"] == [{"race": "protoss", "starts": r"bwapi-data\AI\run_proxy.bat"}]


def test_a_random_entry_is_tried_as_each_race(build, tmp_path):
    report = build("cog", embeddable(tmp_path), "--race", "Random")
    assert {played["race"] for played in report["trials"]} == {"protoss", "terran", "zerg"}
    with zipfile.ZipFile(report["output"]) as archive:
        assert json.loads(archive.read("bot.json"))["race"] == "Random"


def test_a_users_bot_goes_in_with_its_neighbours_and_requirements(build, tmp_path):
    source = "from bot import Bot, Race\nclass Ling(Bot):\n    race = Race.ZERG\n"
    kept = ["bot.py", "data/model.npz", "helpers.py"]
    for name in (
        *kept,
        ".env",
        "old.zip",
        ".git/a.py",
        "env/pyvenv.cfg",
        "env/a.py",
        "write/a.json",
    ):
        (tmp_path / "own" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "own" / name).write_text(source)
    more = "--bot", tmp_path / "own/bot.py", "--require", "sortedcontainers>=2"
    report = build("aiide", embeddable(tmp_path), *more)
    assert report["own_files"] == kept
    ai = install(Path(report["output"]), tmp_path / "StarCraft").data / "AI"
    assert Manifest.load(ai) == Manifest("aiide", "Ling", "zerg", "own/bot.py")
    assert (ai / "own/data/model.npz").exists()
    assert "sortedcontainers>=2" in (ai / "python/site-packages/numba/__init__.pyc").read_text()


def test_an_entry_that_fails_its_trial_is_not_left(build, tmp_path, monkeypatch):
    def fail(*_):
        raise InputError("it did not mine")

    monkeypatch.setattr(trial, "try_entry", fail)
    (tmp_path / "entry.zip").write_text("earlier")
    with pytest.raises(InputError, match="did not mine"):
        build("aiide", embeddable(tmp_path))
    assert [path.read_text() for path in tmp_path.glob("entry*")] == ["earlier"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.exe": ""}, "no praetor.json"),
        ({"praetor.json": "[]"}, "cannot be used"),
        ({"AI/praetor.json": "basil", "AI/a.exe": ""}, "one .exe at its top, not 0"),
        ({"praetor.json": "basil", "a.exe": "", "b.exe": ""}, "not 2"),
        ({"praetor.json": "aiide"}, "wants AI/ at the top"),
        ({"AI/praetor.json": "aiide", "read/a": "", "AI/run_proxy.bat": ""}, "wants AI/A.dll"),
    ],
)
def test_installing_refuses_what_a_runner_would(tmp_path, files, cause):
    with zipfile.ZipFile(tmp_path / "entry.zip", "w") as archive:
        for name, text in files.items():
            manifest = {"version": 1, "venue": text, "name": "A", "race": "zerg"}
            archive.writestr(name, json.dumps(manifest) if text.isalpha() else text)
    with pytest.raises(InputError, match=cause):
        install(tmp_path / "entry.zip", tmp_path / "StarCraft")


@needs_mingw
def test_a_basil_entry_has_one_exe_and_is_held_against_the_cap(build, tmp_path, monkeypatch):
    (tmp_path / "other.dll").write_bytes(program(32))
    monkeypatch.setitem(package.VENUES, "basil", package.VENUES["basil"]._replace(cap_mb=0.1))
    report = build("basil", embeddable(tmp_path, 32), "--bwapi-dll", tmp_path / "other.dll")
    root = tmp_path / "unzipped"
    shutil.unpack_archive(report["output"], root)
    assert list(root.rglob("*.exe")) == [root / "Praetor.exe"]
    assert windows.bitness(root / "Praetor.exe") == 32
    assert not {"AI", "read", "write", "bot.json"} & {path.name for path in root.iterdir()}
    assert (root / "python" / "api-ms-win-core-path-l1-1-0.dll").exists()
    assert (root / "BWAPI.dll").exists()
    (stand_in,) = root.rglob("libopenblas.dll")
    assert windows.bitness(stand_in) == 32 and stand_in.stat().st_size < 100_000
    over_cap, other_bwapi = report["warnings"]
    assert "over the cap" in over_cap and "4.4.0" in other_bwapi


@pytest.mark.parametrize(
    ("venue", "bits", "stem", "more", "cause"),
    [
        ("sscait", 64, "python310", (), "64-bit Python, and sscait runs only 32-bit"),
        ("basil", 32, "python311", (), "32-bit wheels"),
        ("aiide", 64, "python38", (), "too old"),
        ("aiide", 64, "ruby", (), "not a Windows Python"),
        ("aiide", 64, "python310", ("--name", "../x"), "--name"),
        ("aiide", 64, "python310", ("--name", "NUL"), "--name"),
        ("aiide", 64, "python310", ("--name", "My Bot"), "a space breaks"),
        ("aiide", 64, "python310", ("--require=--index-url=x",), "--require"),
        ("aiide", 64, "python310", ("--dlls", "docs"), "no 64-bit DLL"),
        ("aiide", 64, "python310", ("--bwapi-dll", "missing.dll"), "missing.dll"),
    ],
)
def test_a_refusal_leaves_the_earlier_entry(build, tmp_path, venue, bits, stem, more, cause):
    (tmp_path / "entry.zip").write_text("earlier")
    with pytest.raises(InputError, match=cause):
        build(venue, embeddable(tmp_path, bits, stem), *more)
    assert (tmp_path / "entry.zip").read_text() == "earlier"


def test_a_cut_runtime_is_refused(build, tmp_path):
    runtime = embeddable(tmp_path)
    runtime.write_bytes(runtime.read_bytes()[:2000])
    with pytest.raises(InputError, match="whole zip"):
        build("aiide", runtime)
