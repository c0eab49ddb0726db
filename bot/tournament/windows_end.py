"""The relay's Windows end, which an entry takes for StarCraft. Only the standard library loads.

It offers the real server's memory under BWAPI's name, with nothing copied, and passes each signal
between a named pipe and its own standard input and output.
"""

import mmap
import os
import sys

from bot.bridge import hosting, transport

READY = b"."


def relay(memory_file: str) -> None:
    """Says `READY` once it listens, once the entry has joined, and for each frame answered."""
    if sys.platform != "win32":
        raise OSError("only a Windows Python can run this")
    pid = os.getpid()
    name = f"Local\\{transport.memory_name(pid)}"
    file = os.open(memory_file, os.O_RDWR)  # `open` asks for a name, and OpenBW's file has none
    with (
        mmap.mmap(file, transport.GAME_DATA_BYTES, tagname=name),
        hosting.listener(transport.channel_path(pid)) as accept,
    ):
        with hosting.table_row(pid):
            os.write(1, READY)
            channel = accept()
        os.write(1, READY)
        while os.read(0, 1) and hosting.exchange(channel):
            os.write(1, READY)
