"""One game on OpenBW in which this process holds a seat, and perhaps both."""

import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bot.bridge.transport import ServerGone, Transport
from bot.matches.installation import Installation
from bot.matches.rivals import Rival
from bot.matches.seats import Seat, Setup

_DROPPING_SECONDS = 58
"""A launcher drops a peer that is silent for a minute, and then both sides may win."""
_CLOSING_FRAMES = 10
SETTLED_FRAMES = 20
"""By then the menus and each bot's start-up are over."""
LOOK_IN_FRAMES = 100
STALLED = "the game stood still for a minute, and the connection was dropped"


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
        self.frames = 0
        self.on_frame: Callable[[int], None] = lambda frames: None

    def wait(self) -> None:
        self._transport.wait()
        before, self._last_frame_at = self._last_frame_at, time.monotonic()
        self.stalled |= self._last_frame_at - before > _DROPPING_SECONDS
        self.frames += 1
        self.on_frame(self.frames)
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


class Table:
    """A game that has been set up. Play it through `transport`, and then call `finish`."""

    def __init__(self, transport: _Turns, ours: Seat) -> None:
        self.transport, self.seats = transport, [ours]
        self.guest: threading.Thread | None = None
        self.guest_error: Exception | None = None
        transport.on_frame = self._look_in

    def finish(self, replay: Path | None = None) -> None:
        """Hand back the closing frame, let the launchers end, and copy the `.rep` to `replay`."""
        self.transport.on_frame = lambda frames: None
        for seat in self.seats:
            seat.read_clocks(self.transport.frames)
        _see_out(self.transport)
        for seat in self.seats:
            seat.see_out()
        if self.guest:
            self.guest.join(_DROPPING_SECONDS)
        if replay:
            keep_replay(self.seats[0].launcher.replay, replay)

    def rival_failure(self) -> str | None:
        """After `finish`: why the other side did not see the game out, if it did not."""
        if self.guest_error:
            return repr(self.guest_error)
        if len(self.seats) == 1:
            return None
        return STALLED if self.transport.stalled else self.seats[1].failure()

    def _look_in(self, frames: int) -> None:
        if frames == SETTLED_FRAMES:
            for seat in self.seats:
                seat.read_clocks(frames)
        if frames % LOOK_IN_FRAMES == 0:
            self.seats[-1].look_in()


@contextmanager
def open_table(
    installation: Installation,
    map_file: Path,
    other: Rival | Guest | None = None,
    game_type: str = "MELEE",
    rival_files: Path | None = None,
    *,
    name: str = "Praetor",
    race: str = "protoss",
    idle_race: str = "random",
    seed: int = 0,
) -> Iterator[Table]:
    """Start a game, and remove every trace of it afterwards.

    With no `other`, the enemy does nothing; `map_file` may then be a `.rep`. `game_type` may be
    `USE_MAP_SETTINGS`. `rival_files` is a folder with the rival's `read` and `write`.
    """
    alone = {} if other else {"auto_menu": "SINGLE_PLAYER", "enemy_race": idle_race}
    setup = Setup(installation, map_file, {"game_type": game_type, **alone}, seed)
    turn = threading.Lock()
    with ExitStack() as stack:
        ours = Seat(stack, setup, name, race)
        table = Table(stack.enter_context(closing(_Turns(ours.launcher.join(), turn))), ours)
        try:
            if other:
                rival, lobby = other if isinstance(other, Rival) else None, ours.launcher.lobby
                theirs = Seat(stack, setup, other.name, other.race, lobby, rival, rival_files)
                table.seats.append(theirs)
                if isinstance(other, Guest):
                    arguments = table, other, _Turns(theirs.launcher.join(), turn)
                    table.guest = threading.Thread(target=_host, args=arguments, daemon=True)
                    table.guest.start()
                else:
                    theirs.start_rival()
                theirs.await_lobby()
            yield table
        except ServerGone:
            speaker = ours if ours.launcher.has_exited(1) else table.seats[-1]
            words = speaker.launcher.last_words()
            raise ServerGone(f"OpenBW broke off on {map_file}: {words}") from None


def keep_replay(saved: Path, replay: Path) -> None:
    """A replay that cannot be kept costs no game, and leaves no part of itself."""
    try:
        replay.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(saved, replay)
    except OSError:
        with suppress(OSError):
            replay.unlink()


def _host(table: Table, guest: Guest, transport: Transport) -> None:
    with closing(transport):
        try:
            guest.play(transport)
            _see_out(transport)
        except ServerGone:
            pass
        except Exception as error:
            table.guest_error = error
            table.seats[-1].launcher.kill()  # or it would play on with nobody in the seat


def _see_out(transport: Transport) -> None:
    """Answer the frames that follow the end of a match, until the launcher exits."""
    with suppress(ServerGone):
        for _ in range(_CLOSING_FRAMES):
            transport.reply()
            transport.wait()
    transport.close()
