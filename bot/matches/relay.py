"""Stands between the two launchers of a game that has no seat in this process.

A launcher that hosts a module shows nothing of the game. But it tells its peer of every frame, so
the frames can be counted here, and the game ended by hanging up.
"""

import select
import socket
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

_FRAME_MESSAGE = b"\x02\x00\x01"
"""A message is its length in two bytes, and then its kind. This one is OpenBW's client_frame."""
_POLL_SECONDS = 0.2


class Relay:
    """It listens at `path`, which the second launcher takes for the lobby."""

    def __init__(self, path: Path, lobby: Path) -> None:
        self.path, self._lobby = path, lobby
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(str(path))
        self._listener.listen(1)

    def has_caller(self) -> bool:
        return bool(select.select([self._listener], [], [], _POLL_SECONDS)[0])

    def frames(self) -> Generator[int, None, None]:
        """Pass messages on until either side hangs up, and give the count whenever it rises."""
        guest, _ = self._listener.accept()
        with closing(guest), socket.socket(socket.AF_UNIX) as host:
            count, unread = 0, b""
            try:
                host.connect(str(self._lobby))
                while True:
                    for source in select.select([guest, host], [], [])[0]:
                        if not (data := source.recv(1 << 16)):
                            return
                        (guest if source is host else host).sendall(data)
                        unread += data if source is host else b""
                    while len(unread) >= (size := 2 + int.from_bytes(unread[:2], "little")):
                        message, unread = unread[:size], unread[size:]
                        if message.startswith(_FRAME_MESSAGE):
                            count += 1
                            yield count
            except ConnectionError:
                return

    def close(self) -> None:
        self._listener.close()
