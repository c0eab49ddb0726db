import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bot.matches.installation import find_openbw
from bot.runtime.errors import InputError
from bot.runtime.settings import load_settings
from tests.shared import SHARED

ROOT = Path(__file__).resolve().parents[2]
SCENARIO = SHARED / "maps" / "ladder" / "python.scx"


def _why_no_openbw():
    try:
        find_openbw(load_settings().openbw)
    except InputError as error:
        return str(error)
    return "" if SCENARIO.exists() else "../shared is absent"


needs_openbw = pytest.mark.skipif(bool(_why_no_openbw()), reason=_why_no_openbw())


def start_praetor(*arguments):
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job has none
    try:
        return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    finally:
        signal.signal(signal.SIGINT, previous)


def until(condition):
    deadline = time.monotonic() + 600
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def run_praetor(capsys, *arguments):
    """In this process, with --json."""
    from bot.cli import main

    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ending:
        patch.setattr(sys, "argv", ["praetor", *map(str, arguments), "--json"])
        main()
    output = capsys.readouterr()
    if ending.value.code:
        assert (ending.value.code, output.out, output.err.count("praetor: ")) == (2, "", 1)
        raise InputError(output.err.splitlines()[-1])
    return json.loads(output.out)


def bot_folder(folder, description='{"name": "Broken", "race": "Zerg"}', module="Broken.so"):
    """A rival whose module cannot be loaded."""
    (folder / "AI").mkdir(parents=True)
    (folder / "AI" / module).write_bytes(b"not a library")
    (folder / "bot.json").write_text(description, "utf-8")
    return folder
