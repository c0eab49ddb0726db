"""One running BWAPILauncher, in a scratch folder of its own."""

import os
import select
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

import bot
from bot.bridge.transport import Connection, ServerGone
from bot.matches.installation import Installation
from bot.matches.keeper import OUTPUT_NAME
from bot.runtime.errors import InputError

SILENCE_SECONDS = 90
"""Longer than the minute after which a launcher drops a silent peer and plays on."""
_START_SECONDS = 60
_RETRY_SECONDS = 0.01
_TAIL_BYTES = 2000


class Launcher:
    """`menu` holds keys of bwapi.ini's auto_menu, and `links` what the launcher's folder shows.

    Launchers with the same `lobby` path play each other. `module` is a bot's `.so`.
    """

    def __init__(
        self,
        installation: Installation,
        menu: Mapping[str, str],
        links: Mapping[str, Path],
        lobby: Path | None = None,
        module: Path | None = None,
    ) -> None:
        # Beside the engine's own socket, since the path of a socket must be short.
        self.folder = Path(tempfile.mkdtemp(prefix="praetor-", dir="/tmp"))
        self.lobby = lobby or self.folder / "lobby"
        self.replay = self.folder / "game.rep"
        """Exists once the launcher has seen its match to the end."""
        for name, target in {**installation.archives, **links}.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).symlink_to(target.absolute())
        for name in ("read", "write"):
            (self.folder / "bwapi-data" / name).mkdir(parents=True, exist_ok=True)
        self._keeper = subprocess.Popen(
            [sys.executable, "-S", "-m", "bot.matches.keeper", installation.launcher, self.folder],
            env=self._environment(menu, module),
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,  # out of reach of Ctrl-C, and of a kill aimed at our group
        )
        assert self._keeper.stdout
        self.pid = int(self._keeper.stdout.readline() or 0)
        if not self.pid:
            self.close()
            raise InputError(f"{installation.launcher}: could not be started")

    def join(self) -> Connection:
        deadline = time.monotonic() + _START_SECONDS
        while not self.has_exited(_RETRY_SECONDS) and time.monotonic() < deadline:
            try:
                return Connection(self.pid, SILENCE_SECONDS)
            except (OSError, ValueError):  # its memory or its socket is still to come
                continue
        raise InputError(f"OpenBW's launcher took no client: {self.last_words()}")

    def await_lobby(self) -> None:
        """A second launcher that finds the lobby's socket before it listens gives up."""
        deadline = time.monotonic() + SILENCE_SECONDS
        while not self.lobby.exists():
            if self.has_exited(_RETRY_SECONDS) or time.monotonic() > deadline:
                raise ServerGone("no lobby")

    def has_exited(self, within_seconds: float = 0) -> bool:
        assert self._keeper.stdout
        return bool(select.select([self._keeper.stdout], [], [], within_seconds)[0])

    def last_words(self) -> str:
        """The last line that it printed, which is all that it says of an error."""
        with (self.folder / OUTPUT_NAME).open("rb") as output:
            output.seek(max(0, output.seek(0, os.SEEK_END) - _TAIL_BYTES))
            lines = output.read().decode(errors="replace").strip().splitlines()
        errors = [line for line in lines if line.lower().startswith("error")]
        return (errors or lines or ["it printed nothing"])[-1]

    def close(self) -> None:
        self._keeper.communicate()

    def _environment(self, menu: Mapping[str, str], module: Path | None) -> dict[str, str]:
        ours = ("BWAPI_CONFIG_", "OPENBW_")
        menu = {"save_replay": self.replay.name, **menu}
        return {
            **{name: value for name, value in os.environ.items() if not name.startswith(ours)},
            **{f"BWAPI_CONFIG_AUTO_MENU__{key.upper()}": value for key, value in menu.items()},
            **({"BWAPI_CONFIG_AI__AI": str(module)} if module else {}),
            "OPENBW_MPQ_PATH": str(self.folder),
            "OPENBW_ENABLE_UI": "0",
            "OPENBW_GAME_SPEED": "0",
            "OPENBW_LAN_MODE": "LOCAL",  # never TCP, which listens on every interface
            "OPENBW_LOCAL_PATH": str(self.lobby),
            "PYTHONPATH": str(Path(bot.__file__).parent.parent),
        }
