"""Finds and joins a BWAPI server: its shared memory and its signal channel."""

import contextlib
import mmap
import socket
import struct
import sys
import time
from pathlib import Path
from typing import Any, Protocol

from bot.runtime.errors import InputError

GAME_DATA_BYTES = 33_017_048
CLIENT_VERSIONS = (10002, 10003)  # BWAPI 4.2 and 4.3, and 4.4
TABLE_NAME = "bwapi_shared_memory_game_list"
TABLE_ROW = struct.Struct("<I?3xI")  # process id, connected, keep-alive time
TABLE_BYTES = 8 * TABLE_ROW.size
FRAME_READY = b"\x02"
CLIENT_DONE = b"\x01"
POSIX_SHM = Path("/dev/shm")
_RETRY_SECONDS = 0.02


class ServerGone(InputError):
    """The server closed the connection, or stopped answering."""


class Transport(Protocol):
    """A joined server. Its memory is stable between `wait` and `reply`."""

    memory: Any

    def wait(self) -> None:
        """Block until the server has a frame ready."""

    def reply(self) -> None:
        """Hand the frame back."""

    def close(self) -> None: ...


def memory_name(pid: int) -> str:
    return f"bwapi_shared_memory_{pid}"


def channel_path(pid: int) -> str:
    return rf"\\.\pipe\bwapi_pipe_{pid}" if sys.platform == "win32" else f"/tmp/bwapi_socket_{pid}"


class Connection:
    """The transport to a server in another process.

    `silence_seconds` bounds each wait on Linux. A Windows pipe waits without limit.
    """

    def __init__(self, pid: int, silence_seconds: float | None = None) -> None:
        self.pid = pid
        # Mapped first, because a Linux server unlinks its memory as it accepts the client.
        self.memory = _map(memory_name(pid), GAME_DATA_BYTES)
        try:
            _check_version(pid, self.memory)
            self._channel = _open_channel(pid, silence_seconds)
        except BaseException:
            self.memory.close()
            raise

    def wait(self) -> None:
        # Windows pads the signal to four bytes, so read until it comes.
        signal = b""
        while FRAME_READY not in signal:
            try:
                signal = self._channel.read(4)
            except OSError as error:
                raise self._gone(error) from None
            if not signal:
                raise self._gone()

    def reply(self) -> None:
        try:
            self._channel.write(CLIENT_DONE)
        except OSError as error:
            raise self._gone(error) from None

    def close(self) -> None:
        self._channel.close()
        with contextlib.suppress(BufferError):  # a view is still alive, and unmaps it on its way
            self.memory.close()

    def _gone(self, error: OSError | None = None) -> ServerGone:
        what = "stopped answering" if isinstance(error, TimeoutError) else "went away"
        return ServerGone(f"the BWAPI server (process {self.pid}) {what}")


def connect(
    pid: int | None = None, wait_seconds: float = 0, silence_seconds: float | None = None
) -> Connection:
    """Join the given server, or else the one that was last heard from and answers."""
    deadline = time.monotonic() + wait_seconds
    while True:
        candidates = waiting_servers() if pid is None else [pid]
        refusal: InputError | None = None
        for candidate in candidates:
            try:
                return Connection(candidate, silence_seconds)
            except InputError as error:
                refusal = error
            except (OSError, ValueError):  # dead, or listed before its memory and channel exist
                continue
        if refusal:
            raise refusal
        if time.monotonic() >= deadline:
            raise InputError(_no_server(pid, candidates))
        time.sleep(_RETRY_SECONDS)


def waiting_servers() -> list[int]:
    """The game table's unconnected rows, freshest first. Rows outlive their servers."""
    try:
        with _map(TABLE_NAME, TABLE_BYTES) as table:
            rows = list(TABLE_ROW.iter_unpack(table[:]))
    except (OSError, ValueError):
        return []
    rows.sort(key=lambda row: -row[2])
    return [pid for pid, connected, _ in rows if pid and not connected]


def _no_server(pid: int | None, listed: list[int]) -> str:
    if pid is not None:
        return f"process {pid} is not a BWAPI server that is waiting for a client"
    dead = f" (the game table lists only dead ones: {', '.join(map(str, listed))})"
    return f"no BWAPI server is waiting for a client{dead if listed else ''}; start the game first"


def _check_version(pid: int, memory: mmap.mmap) -> None:
    (version,) = struct.unpack_from("<i", memory)
    if version == 0:  # not written yet; on Windows, mapping a missing name also gives zeros
        raise FileNotFoundError(memory_name(pid))
    if version not in CLIENT_VERSIONS:
        raise InputError(
            f"the BWAPI server (process {pid}) has client version {version}; "
            "Praetor needs BWAPI 4.2 to 4.4 (10002 or 10003)"
        )


def _map(name: str, size: int) -> mmap.mmap:
    if sys.platform == "win32":
        return mmap.mmap(-1, size, tagname=f"Local\\{name}")
    with (POSIX_SHM / name).open("r+b") as file:
        return mmap.mmap(file.fileno(), 0)


def _open_channel(pid: int, silence_seconds: float | None) -> Any:
    if sys.platform == "win32":
        return open(channel_path(pid), "r+b", buffering=0)  # noqa: PTH123
    with socket.socket(socket.AF_UNIX) as link:  # the file object keeps it open
        link.settimeout(silence_seconds)
        link.connect(channel_path(pid))
        return link.makefile("rwb", buffering=0)
