"""One game on OpenBW: our launcher, and whatever plays the other side."""

import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bot.bridge.transport import ServerGone, Transport
from bot.matches.installation import Installation
from bot.matches.launcher import Launcher
from bot.matches.rivals import Rival
from bot.runtime.errors import InputError

OUR_NAME = "Praetor"
_DROPPING_SECONDS = 58
"""A launcher drops a peer that is silent for a minute, and then both sides may win."""
_CLOSING_SECONDS = 20
_CLOSING_FRAMES = 10


@dataclass(frozen=True)
class Guest:
    """A Python client for the other side. `play` runs in a thread, and answers every frame."""

    name: str
    race: str
    play: Callable[[Transport], object]


class _Turns:
    """A transport that lets one client in the process work at a time, so that each is timed alone.

    Otherwise a client's clock would run while it waited for the interpreter's lock.
    """

    def __init__(self, transport: Transport, turn: threading.Lock) -> None:
        self._transport, self._turn = transport, turn
        self.memory = transport.memory
        self._mine = False
        self._last_frame_at = time.monotonic()
        self.stalled = False

    def wait(self) -> None:
        self._transport.wait()
        before, self._last_frame_at = self._last_frame_at, time.monotonic()
        self.stalled |= self._last_frame_at - before > _DROPPING_SECONDS
        self._mine = self._turn.acquire()

    def reply(self) -> None:
        self._release()
        self._transport.reply()

    def close(self) -> None:
        self._release()
        self._transport.close()

    def _release(self) -> None:
        if self._mine:
            self._mine = False
            self._turn.release()


@dataclass
class Table:
    """A game that has been set up. Play it through `transport`, and then call `finish`."""

    transport: _Turns
    ours: Launcher
    theirs: Launcher | None = None
    guest_error: Exception | None = None

    def finish(self, replay: Path | None = None) -> None:
        """Hand back the closing frame, let the launchers end, and copy the `.rep` to `replay`."""
        _see_out(self.transport)
        for launcher in filter(None, (self.ours, self.theirs)):
            launcher.has_exited(_CLOSING_SECONDS)
        if replay:
            with suppress(OSError):
                replay.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self.ours.replay, replay)

    def rival_failure(self) -> str | None:
        """After `finish`: why the other side did not see the game out, if it did not.

        The engine calls that a win for us, and its exit codes mean nothing.
        """
        if self.guest_error:
            return repr(self.guest_error)
        if self.theirs is None:
            return None
        if self.transport.stalled:
            return "the game stood still for a minute, and the connection was dropped"
        if self.theirs.replay.exists():
            return None
        return f"it ended in mid-game: {self.theirs.last_words()}"


@contextmanager
def open_table(
    installation: Installation,
    map_file: Path,
    other: Rival | Guest | None = None,
    game_type: str = "MELEE",
    rival_files: Path | None = None,
) -> Iterator[Table]:
    """Start a game as Protoss, and remove every trace of it afterwards.

    With no `other`, the enemy does nothing; `map_file` may then be a `.rep`. `game_type` may be
    `USE_MAP_SETTINGS`. `rival_files` is a folder with the rival's `read` and `write`.
    """
    shown_map = "maps/" + map_file.name.replace("\\", "_")
    links = {shown_map: map_file}
    mode = "LAN" if other else "SINGLE_PLAYER"
    menu = {"auto_menu": mode, "map": shown_map, "game_type": game_type}
    turn = threading.Lock()
    with ExitStack() as stack:
        seat = {**menu, "race": "protoss", "character_name": OUR_NAME}
        ours = stack.enter_context(closing(Launcher(installation, seat, links)))
        table = Table(stack.enter_context(closing(_Turns(ours.join(), turn))), ours)
        if other:
            seat = {**menu, "race": other.race, "character_name": other.name}
            module = other.module if isinstance(other, Rival) else None
            if isinstance(other, Rival):
                links.update(_rival_links(other, rival_files))
            table.theirs = Launcher(installation, seat, links, ours.lobby, module)
            stack.callback(table.theirs.close)
            _seat(table, table.theirs, other, turn)
        try:
            if table.theirs:
                table.theirs.await_lobby()
            yield table
        except ServerGone:
            speaker = table.theirs if table.theirs and not ours.has_exited(1) else ours
            raise ServerGone(f"OpenBW broke off on {map_file}: {speaker.last_words()}") from None


def _rival_links(rival: Rival, files: Path | None) -> dict[str, Path]:
    links = {"bwapi-data/AI": rival.module.parent}
    if files:
        links.update({f"bwapi-data/{name}": files / name for name in ("read", "write")})
    elif rival.read:
        links["bwapi-data/read"] = rival.read
    return links


def _seat(table: Table, launcher: Launcher, other: Rival | Guest, turn: threading.Lock) -> None:
    connection = launcher.join()
    if isinstance(other, Guest):
        arguments = table, other, _Turns(connection, turn)
        threading.Thread(target=_host, args=arguments, daemon=True).start()
        return
    # A launcher loads its module only after a client has come and gone.
    with closing(connection):
        try:
            connection.wait()
        except ServerGone:
            raise InputError(f"{other.name} did not start: {launcher.last_words()}") from None


def _host(table: Table, guest: Guest, transport: Transport) -> None:
    with closing(transport):
        try:
            guest.play(transport)
            _see_out(transport)
        except ServerGone:
            pass
        except Exception as error:
            table.guest_error = error


def _see_out(transport: Transport) -> None:
    """Answer the frames that follow the end of a match, until the launcher exits."""
    with suppress(ServerGone):
        for _ in range(_CLOSING_FRAMES):
            transport.reply()
            transport.wait()
    transport.close()
