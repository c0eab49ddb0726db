"""Serves the arena to another process, over the transports of a real BWAPI server."""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress

from bot.arena.arena import Arena
from bot.bridge import hosting, transport
from bot.bridge.transport import ServerGone


def serve(*arenas: Arena, listed: bool = True, ready: Callable[[], None] | None = None) -> None:
    """Wait for one client, and play it each arena's match in turn, until it leaves.

    The server goes by this process's id. Unless `listed`, it takes no row in the game table.
    `ready` is called once a client can join.
    """
    pid = os.getpid()
    with ExitStack() as stack:
        block = stack.enter_context(
            hosting.mapping(transport.memory_name(pid), transport.GAME_DATA_BYTES)
        )
        links = [arena.transport(block) for arena in arenas]
        accept = stack.enter_context(hosting.listener(transport.channel_path(pid)))
        with ExitStack() as waiting:
            if listed:
                waiting.enter_context(hosting.table_row(pid))
            if ready:
                ready()
            channel = stack.enter_context(accept())
        for link in links:
            with suppress(ServerGone):  # the match is over
                while True:
                    link.wait()
                    if not hosting.exchange(channel):
                        return
