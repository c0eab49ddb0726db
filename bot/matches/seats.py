"""A seat on OpenBW: a launcher, and the module or client that plays through it."""

import json
import os
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bot.bridge.transport import ServerGone
from bot.matches.installation import Installation, entries
from bot.matches.keeper import OUTPUT_NAME
from bot.matches.launcher import Launcher
from bot.matches.programs import Program
from bot.matches.rivals import Rival, search_path
from bot.runtime.errors import InputError

_CLOSING_SECONDS = 20
_CLIENT_CLOSING_SECONDS = 10
_NAME_BYTES = 24
_NOT_SHOWN = ("bwapi-data", OUTPUT_NAME)
"""A client's scratch folder has its own of these."""


@dataclass(frozen=True)
class Setup:
    """What both launchers of a game are told."""

    installation: Installation
    map_file: Path
    menu: Mapping[str, str] = field(default_factory=dict)
    """Further keys of bwapi.ini's auto_menu."""
    seed: int = 0


class Seat:
    """`files` is a folder with a rival's `read` and `write`. `stack` removes every trace."""

    def __init__(
        self,
        stack: ExitStack,
        setup: Setup,
        name: str,
        race: str,
        lobby: Path | None = None,
        rival: Rival | None = None,
        files: Path | None = None,
    ) -> None:
        self.name, self.rival = name, rival
        self._stack, self._seed = stack, setup.seed
        self._links = _links(rival, files) if rival else {}
        shown_map = "maps/" + setup.map_file.name.replace("\\", "_")
        menu = {"auto_menu": "LAN", "game_type": "MELEE", **setup.menu}
        menu |= {"map": shown_map, "race": race, "character_name": shown_name(name)}
        links = {shown_map: setup.map_file, **self._links}
        self.launcher = Launcher(
            setup.installation, menu, links, lobby, rival.module if rival else None
        )
        stack.callback(self.launcher.close)
        self.client: Program | None = None
        self._was_gone = False
        self._failure: str | None = None
        self._readings: list[tuple[int, float, float]] = []

    def start_rival(self) -> None:
        assert self.rival
        if self.rival.command:
            self.launcher.await_socket()
            self.client = self._start_client(self.rival)
            return
        # A launcher loads its module only after a client has come and gone.
        with closing(self.launcher.join()) as connection:
            try:
                connection.wait()
            except ServerGone:
                raise self._no_start(self.launcher) from None

    def await_lobby(self) -> None:
        try:
            self.launcher.await_lobby(self.client)
        except ServerGone:
            self.check_started()
            raise

    def check_started(self) -> None:
        if self.client and self.client.has_exited():
            raise self._no_start(self.client)

    def look_in(self) -> None:
        """Call it every hundred frames or so. A launcher would play on without its client."""
        if self.client and self.client.has_exited():
            if self._was_gone and not self._failure:
                self._failure = f"it ended in mid-game: {self.client.last_words()}"
                self.launcher.kill()
            self._was_gone = True

    def read_clocks(self, frame: int) -> None:
        """Call it once the game is under way, and as it ends."""
        client_seconds = self.client.cpu_seconds() if self.client else 0.0
        self._readings.append((frame, self.launcher.cpu_seconds(), client_seconds))

    def see_out(self) -> None:
        self.launcher.has_exited(_CLOSING_SECONDS)
        if self.client:
            self.client.has_exited(_CLIENT_CLOSING_SECONDS)

    def failure(self) -> str | None:
        """After `see_out`: why it did not see the game to its end, if it did not.

        The engine calls that a win for the other side, and its exit codes mean nothing.
        """
        if self._failure or self.launcher.replay.exists():
            return self._failure
        return f"it ended in mid-game: {self.launcher.last_words()}"

    def figures(self) -> dict[str, Any]:
        """CPU time a frame. A module's cannot be told from that of the engine around it."""
        if len(self._readings) < 2 or self._readings[-1][0] <= self._readings[0][0]:
            return {}
        first, last = self._readings[0], self._readings[-1]
        frames, *seconds = (b - a for a, b in zip(first, last, strict=True))
        launcher_ms, client_ms = (round(1000 * spent / frames, 3) for spent in seconds)
        figures: dict[str, Any] = {"launcher_cpu_ms": launcher_ms}
        if self.rival:
            figures["cpu_ms"] = {"mean": client_ms if self.client else launcher_ms}
        return figures | self._own_account()

    def _own_account(self) -> dict[str, Any]:
        """What a client says of itself, if its last line is JSON as Praetor's is."""
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            said = json.loads(self.client.last_lines()[-1] if self.client else "")
            times = {key: float(said["frame_cpu_ms"][key]) for key in ("mean", "p99", "max")}
            return {"cpu_ms": times, "errors": int(said["errors"])}
        return {}

    def _start_client(self, rival: Rival) -> Program:
        shown = entries(rival.folder).values() if rival.folder else ()
        own = {path.name: path for path in shown if path.name.lower() not in _NOT_SHOWN}
        client = Program(own | self._links)
        command = list(rival.command)
        for key, value in (
            ("pid", self.launcher.pid),
            ("seed", self._seed),
            ("folder", rival.folder),
        ):
            command = [word.replace(f"{{{key}}}", str(value)) for word in command]
        ours = {"PATH": search_path(), "PRAETOR_HOME": str(client.folder / "bwapi-data")}
        client.start(command, {**os.environ, **ours, **rival.environment})
        self._stack.callback(client.close)
        return client

    def _no_start(self, program: Program) -> InputError:
        return InputError(f"{self.name} did not start: {program.last_words()}")


def shown_name(name: str) -> str:
    """As much of a name as the game has room for."""
    return name.encode(errors="replace")[:_NAME_BYTES].decode(errors="ignore")


def _links(rival: Rival, files: Path | None) -> dict[str, Path]:
    ai = entries(rival.folder).get("ai") if rival.folder else None
    links = {"bwapi-data/AI": ai} if ai else {}
    if files:
        links.update({f"bwapi-data/{name}": files / name for name in ("read", "write")})
    elif rival.read:
        links["bwapi-data/read"] = rival.read
    return links
