"""A bounded log that never raises: a full disk must not lose a game."""

import contextlib
from pathlib import Path

MAX_BYTES = 512 * 1024
MAX_ENTRY_CHARACTERS = 4000


class Log:
    """Appends to `praetor.log`. A full one replaces `praetor.old.log`, and a new one is begun."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "praetor.log"

    def write(self, text: str) -> None:
        entry = text.rstrip()[:MAX_ENTRY_CHARACTERS].replace("\n", "\n    ") + "\n"
        with contextlib.suppress(OSError):
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
            elif self.path.stat().st_size > MAX_BYTES:
                self.path.replace(self.path.with_suffix(".old.log"))
            with self.path.open("ab") as file:
                file.write(entry.encode(errors="replace"))
