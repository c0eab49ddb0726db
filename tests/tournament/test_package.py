"""Packaging around a stand-in runtime. scripts/check_entry.py runs a real one."""

import json
import shutil
import struct
import zipfile

import pytest

from bot.runtime.errors import InputError
from bot.runtime.settings import load_settings
from bot.tournament import package, windows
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


@needs_mingw
def test_a_basil_entry_has_one_exe_and_is_held_against_the_cap(build, tmp_path, monkeypatch):
    (tmp_path / "other.dll").write_bytes(program(32))
    monkeypatch.setitem(package.VENUES, "basil", package.VENUES["basil"]._replace(cap_mb=0.1))
    report = build("basil", embeddable(tmp_path, 32), "--bwapi-dll", tmp_path / "other.dll")
    root = tmp_path / "unzipped"
    shutil.unpack_archive(report["output"], root)
    assert list(root.rglob("*.exe")) == [root / "AI" / "Praetor.exe"]
    assert windows.bitness(root / "AI" / "Praetor.exe") == 32
    assert json.loads((root / "bot.json").read_text())["botType"] == "EXE"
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
