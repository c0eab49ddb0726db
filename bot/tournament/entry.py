"""What runs at a venue, in the StarCraft folder: `python -m bot.tournament.entry`.

BWAPI takes clients only in its menus, and a venue may start the game a second after the bot. So
this connects with the standard library alone, and loads the rest while the server waits for it.
It attaches no watcher, and so sends unit commands and nothing else: no chat, flag, speed or pause.
"""

import contextlib
import os
import time
from pathlib import Path

from bot.bridge import transport

AI_FOLDER = Path(__file__).absolute().parents[3]
"""In an entry, this file is AI/source/bot/tournament/entry.py."""
SETTINGS_NAME, KERNELS_NAME = "settings.yaml", "kernels"
REPORT_NAME = "last_game.json"
"""In `write/`: how the last match went."""
PORTABLE_ENVIRONMENT = {
    "NUMBA_CPU_NAME": "generic",  # kernels that were compiled on one machine run on any
    "NUMBA_CPU_FEATURES": "+sse,+sse2",  # or 32 bits would use the x87, which rounds otherwise
    "OPENBLAS_NUM_THREADS": "1",
}
_SERVER_WAIT_SECONDS = 600


def main() -> None:
    with contextlib.closing(transport.connect(wait_seconds=_SERVER_WAIT_SECONDS)) as connection:
        connected = time.monotonic(), time.process_time()
        os.environ.update(PORTABLE_ENVIRONMENT, PRAETOR_KERNELS=str(AI_FOLDER / KERNELS_NAME))
        from bot.runtime.kernel_cache import KernelCache
        from bot.tournament.venue_play import play_matches

        KernelCache.read_only = True
        play_matches(connection, AI_FOLDER / SETTINGS_NAME, Path.cwd(), connected)


if __name__ == "__main__":
    main()
