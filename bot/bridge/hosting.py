"""The server's end of the transports, for the arena and for an entry's relay.

Like `transport`, it needs only the standard library.
"""

import ctypes
import mmap
import os
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bot.bridge import transport
from bot.bridge.transport import TABLE_BYTES, TABLE_ROW


def exchange(channel: Any) -> bool:
    """Signal a frame and wait for the reply. False once the client has gone."""
    try:
        channel.write(transport.FRAME_READY.ljust(4 if sys.platform == "win32" else 1, b"\0"))
        return bool(channel.read(4))
    except OSError:
        return False


@contextmanager
def mapping(name: str, size: int, keep: Callable[[], bool] = bool) -> Iterator[mmap.mmap]:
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
def table_row(pid: int) -> Iterator[None]:
    """Take an empty row, or else the stalest, and leave the other servers' rows alone."""
    with mapping(transport.TABLE_NAME, TABLE_BYTES, keep=lambda: any(table[:])) as table:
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
    def listener(path: str) -> Iterator[Callable[[], Any]]:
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
    def listener(path: str) -> Iterator[Callable[[], Any]]:
        def accept() -> Any:
            with server.accept()[0] as link:  # the file object keeps it open
                return link.makefile("rwb", buffering=0)

        Path(path).unlink(missing_ok=True)  # left by a dead process that had this id
        with socket.socket(socket.AF_UNIX) as server:
            try:
                server.bind(path)
                server.listen(1)
                yield accept
            finally:
                Path(path).unlink(missing_ok=True)
