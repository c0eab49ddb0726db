"""The fitted numbers, which ship as small data files beside this one."""

import json
from pathlib import Path
from typing import Any

VERSION = 1
FOLDER = Path(__file__).parent


def read(name: str) -> dict[str, Any]:
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))


def write(name: str, numbers: dict[str, Any], folder: Path = FOLDER) -> None:
    text = json.dumps({"version": VERSION, **numbers}, indent=2)
    (folder / f"{name}.json").write_text(text + "\n", "utf-8")


FIGHTS = read("fights")
"""From `scripts/fit_fights.py`."""
GAMES = read("games")
"""From `scripts/fit_games.py`, but for Protoss's `earned`, which is judged."""
VERDICTS = read("verdicts")
"""From `scripts/fit_verdicts.py`."""
