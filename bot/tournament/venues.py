"""What each venue wants of an upload, and what an entry says of itself."""

import json
from pathlib import Path
from typing import NamedTuple

MANIFEST_NAME = "praetor.json"
MANIFEST_VERSION = 1
MB = 1_000_000


class Venue(NamedTuple):
    bits: tuple[int, ...]
    starts_exe: bool
    """Its runner unzips the upload into `AI/`, and starts the one `.exe` at its top. The others
    take a folder that holds `AI/`, and start `AI/run_proxy.bat`."""
    cap_mb: int | None
    optimiser_level: int
    """What its tournament module sets BWAPI's command optimiser to."""


VENUES = {
    "aiide": Venue((32, 64), False, None, 1),
    "cog": Venue((32, 64), False, None, 1),
    "sscait": Venue((32,), True, 100, 0),  # BASIL's cap, as it takes SSCAIT's bots
    "basil": Venue((32,), True, 100, 0),
}


class Manifest(NamedTuple):
    venue: str
    name: str
    race: str
    """The one that it is entered as. It plays whichever it is given."""
    bot: str | None = None
    """The user's file, from `AI/`."""

    def save(self, ai: Path) -> None:
        plain = {"version": MANIFEST_VERSION, **self._asdict()}
        (ai / MANIFEST_NAME).write_text(json.dumps(plain, indent=2) + "\n")

    @staticmethod
    def load(ai: Path) -> "Manifest":
        """Raises `OSError` or `ValueError`."""
        plain = json.loads((ai / MANIFEST_NAME).read_bytes())
        if not isinstance(plain, dict) or plain.get("version") != MANIFEST_VERSION:
            raise ValueError(f"it is not of version {MANIFEST_VERSION}")
        venue, name, race = (str(plain.get(key)) for key in ("venue", "name", "race"))
        if venue not in VENUES or race not in ("protoss", "terran", "zerg", "random"):
            raise ValueError("its venue or its race is unknown")
        return Manifest(venue, name, race, plain.get("bot") and str(plain["bot"]))
