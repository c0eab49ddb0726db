import errno
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bot.arena import DEFAULT_MAP, Arena, read_map
from bot.bridge.memory import Memory
from bot.bridge.transport import ServerGone
from bot.matches import session
from bot.tournament.venue_play import play_matches
from tests.matches.helpers import ROOT


def imported_by(module):
    code = f"import sys; old = set(sys.modules); import {module}; print(*set(sys.modules) - old)"
    return set(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split())


def test_it_can_connect_with_the_standard_library_alone():
    packages = {name.partition(".")[0] for name in imported_by("bot.tournament.entry")}
    assert packages - sys.stdlib_module_names == {"bot"}


def test_it_plays_with_only_what_an_entry_carries():
    left_out = {"typer", "rich", "psutil", "skimage", "PIL", "platformdirs", "pefile", "filelock"}
    assert not imported_by("bot.tournament.venue_play") & {*left_out, "bot.arena", "bot.replay"}


class Venue:
    """A server that counts what it is sent, and goes away after a while."""

    def __init__(self):
        self._arena = Arena(read_map(DEFAULT_MAP), "idle", 0).transport()
        self.memory, self._fields = self._arena.memory, Memory(self._arena.memory)
        self.sent = dict.fromkeys(("unitCommand", "command", "string", "shape"), 0)
        self.replies = 0

    def wait(self):
        if self.replies == 300:
            raise ServerGone("gone")
        self._arena.wait()

    def reply(self):
        self.replies += 1
        for name in self.sent:
            self.sent[name] += self._fields.number(f"{name}Count")


def play(starcraft, settings):
    venue, path = Venue(), starcraft / "settings.yaml"
    path.write_text(settings)
    play_matches(venue, path, starcraft, (time.monotonic(), 0))
    assert venue.replies == 300
    log = starcraft / "bwapi-data/write/praetor.log"
    return venue.sent, log.read_text() if log.is_file() else ""


@pytest.mark.parametrize("settings", ["runtime: {fatal_errors: on, inject_faults: [world]}", "["])
def test_it_sends_only_unit_commands_and_writes_only_to_write(tmp_path, settings):
    sent, log = play(tmp_path, settings)
    assert sent.pop("unitCommand") > 0
    assert not any(sent.values())
    assert ", 0 errors" in log
    assert ("default settings" in log) == (settings == "[")
    assert {path.name for path in tmp_path.iterdir()} == {"settings.yaml", "bwapi-data"}
    assert [path.name for path in (tmp_path / "bwapi-data").iterdir()] == ["write"]
    assert [path.name for path in (tmp_path / "bwapi-data/write").iterdir()] == ["praetor.log"]


def test_it_plays_though_nothing_can_be_written(tmp_path):
    (tmp_path / "bwapi-data").write_text("not a folder")
    assert play(tmp_path, "")[0]["unitCommand"] > 0


def test_it_plays_on_a_full_disk(tmp_path, monkeypatch):
    def open_on_full_disk(path, mode="r", *more, **options):
        if "bwapi-data" in path.parts and "r" not in mode:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *more, **options)

    real_open = Path.open
    monkeypatch.setattr(Path, "open", open_on_full_disk)
    sent, log = play(tmp_path, "")
    assert sent["unitCommand"] > 0 and not log


def test_the_bot_needs_nothing_that_a_small_entry_lacks():
    sources = (path for path in (ROOT / "bot").rglob("*.py") if path.parent.name != "tournament")
    lacking = re.compile(r"\b(np|numpy)\.(linalg|polyfit|complex)")
    assert not [path for path in sources if lacking.search(path.read_text("utf-8"))]


def test_no_index_is_a_64_bit_integer():
    """On 32 bits, numpy refuses to narrow one. `np.intp` is right on both."""
    indexes = re.compile(r"\b(bincount|take|put|repeat|reduceat|choose|compress)\(")
    is_wide = re.compile(r"(astype\(|dtype=|, )np\.(u?int64|uint32)\)")
    found = []
    for path in (ROOT / "bot").rglob("*.py"):
        if path.relative_to(ROOT).parts[1] not in ("cli", "lab", "replay"):
            for function in re.split(r"\n *def ", path.read_text("utf-8"))[1:]:
                if indexes.search(function) and is_wide.search(function):
                    found.append((path.name, function.partition("(")[0]))
    assert not found


def test_frames_are_answered_even_if_the_bot_cannot_start(tmp_path, monkeypatch):
    monkeypatch.setattr(session, "brief", lambda *_: 1 / 0)
    assert play(tmp_path, "")[1].count("ZeroDivisionError") == 1
