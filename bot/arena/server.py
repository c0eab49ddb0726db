"""Serves the arena to another process, over the transports of a real BWAPI server."""

import ctypes
import mmap
import os
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from bot.arena.arena import Arena
from bot.bridge import transport
from bot.bridge.transport import TABLE_BYTES, TABLE_ROW, ServerGone


def serve(*arenas: Arena, listed: bool = True, ready: Callable[[], None] | None = None) -> None:
    """Wait for one client, and play it each arena's match in turn, until it leaves.

    The server goes by this process's id. Unless `listed`, it takes no row in the game table.
    `ready` is called once a client can join.
    """
    pid = os.getpid()
    with ExitStack() as stack:
        block = stack.enter_context(_mapping(transport.memory_name(pid), transport.GAME_DATA_BYTES))
        links = [arena.transport(block) for arena in arenas]
        accept = stack.enter_context(_listener(transport.channel_path(pid)))
        with ExitStack() as waiting:
            if listed:
                waiting.enter_context(_table_row(pid))
            if ready:
                ready()
            channel = stack.enter_context(accept())
        for link in links:
            with suppress(ServerGone):  # the match is over
                while True:
                    link.wait()
                    if not _exchange(channel):
                        return


def _exchange(channel: Any) -> bool:
    """Signal a frame and wait for the reply. False once the client has gone."""
    try:
        channel.write(transport.FRAME_READY.ljust(4 if sys.platform == "win32" else 1, b"\0"))
        return bool(channel.read(4))
    except OSError:
        return False


@contextmanager
def _mapping(name: str, size: int, keep: Callable[[], bool] = bool) -> Iterator[mmap.mmap]:
    """Named memory, which is unmapped when the last view of it goes."""
    if sys.platform == "win32":
        yield mmap.mmap(-1, size, tagname=f"Local\\{name}")
        return
    path = transport.POSIX_SHM / name
    with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
        try:
            file.truncate(size)
            yield mmap.mmap(file.fileno(), size)
        finally:
            if not keep():
                path.unlink(missing_ok=True)


@contextmanager
def _table_row(pid: int) -> Iterator[None]:
    """Take an empty row, or else the stalest, and leave the other servers' rows alone."""
    with _mapping(transport.TABLE_NAME, TABLE_BYTES, keep=lambda: any(table[:])) as table:
        rows = list(TABLE_ROW.iter_unpack(table[:]))
        offset = TABLE_ROW.size * rows.index(min(rows, key=lambda row: (row[0] != 0, row[2])))
        now = int(time.monotonic() * (1000 if sys.platform == "win32" else 1)) % 2**32
        TABLE_ROW.pack_into(table, offset, pid, False, now)
        try:
            yield
        finally:
            if TABLE_ROW.unpack_from(table, offset)[0] == pid:
                TABLE_ROW.pack_into(table, offset, 0, False, 0)


if sys.platform == "win32":
    import msvcrt

    _DUPLEX, _MESSAGES, _ALREADY_CONNECTED = 3, 6, 535

    @contextmanager
    def _listener(path: str) -> Iterator[Callable[[], Any]]:
        kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel32.CreateNamedPipeW.restype = ctypes.c_ssize_t
        handle = kernel32.CreateNamedPipeW(path, _DUPLEX, _MESSAGES, 1, 4096, 4096, 0, None)
        if handle == -1:
            raise ctypes.WinError(ctypes.get_last_error())

        def accept() -> Any:
            joined = kernel32.ConnectNamedPipe(ctypes.c_void_p(handle), None)
            if not joined and ctypes.get_last_error() != _ALREADY_CONNECTED:
                raise ctypes.WinError(ctypes.get_last_error())
            return pipe

        with os.fdopen(msvcrt.open_osfhandle(handle, os.O_BINARY), "r+b", buffering=0) as pipe:
            yield accept

else:

    @contextmanager
    def _listener(path: str) -> Iterator[Callable[[], Any]]:
        def accept() -> Any:
            with listener.accept()[0] as link:  # the file object keeps it open
                return link.makefile("rwb", buffering=0)

        Path(path).unlink(missing_ok=True)  # left by a dead process that had this id
        with socket.socket(socket.AF_UNIX) as listener:
            try:
                listener.bind(path)
                listener.listen(1)
                yield accept
            finally:
                Path(path).unlink(missing_ok=True)
