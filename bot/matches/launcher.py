"""One running BWAPILauncher."""

import os
import time
from collections.abc import Mapping
from pathlib import Path

from bot.bridge.transport import Connection, ServerGone, channel_path
from bot.matches.installation import Installation
from bot.matches.programs import Program
from bot.runtime.errors import InputError

SILENCE_SECONDS = 90
"""Longer than the minute after which a launcher drops a silent peer and plays on."""
_START_SECONDS = 60
_CLIENT_START_SECONDS = 600
"""A client may have to compile before it joins."""
_RETRY_SECONDS = 0.01


class Launcher(Program):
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
        super().__init__({**installation.archives, **links})
        self.lobby = lobby or self.folder / "lobby"
        self.replay = self.folder / "game.rep"
        """Exists once the launcher has seen its match to the end."""
        self.start([str(installation.launcher)], self._environment(menu, module))

    def join(self) -> Connection:
        deadline = time.monotonic() + _START_SECONDS
        while not self.has_exited(_RETRY_SECONDS) and time.monotonic() < deadline:
            try:
                return Connection(self.pid, SILENCE_SECONDS)
            except (OSError, ValueError):  # its memory or its socket is still to come
                continue
        raise InputError(f"OpenBW's launcher took no client: {self.last_words()}")

    def await_socket(self) -> None:
        """Until a client in another process can join."""
        if not self._appears(Path(channel_path(self.pid)), _START_SECONDS):
            raise InputError(f"OpenBW's launcher took no client: {self.last_words()}")

    def await_lobby(self, client: Program | None = None) -> None:
        """A second launcher that finds the lobby's socket before it listens gives up."""
        seconds = _CLIENT_START_SECONDS if client else SILENCE_SECONDS
        if not self._appears(self.lobby, seconds, client):
            raise ServerGone("no lobby")

    def _appears(self, path: Path, seconds: float, client: Program | None = None) -> bool:
        deadline = time.monotonic() + seconds
        while not path.exists():
            given_up = time.monotonic() > deadline or (client and client.has_exited())
            if given_up or self.has_exited(_RETRY_SECONDS):
                return False
        return True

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
        }
