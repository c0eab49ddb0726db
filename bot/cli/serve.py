"""`praetor serve`: the arena as a BWAPI server."""

import os
import signal
import sys
from typing import Annotated

import typer

from bot.cli.common import Json, app, console, print_json, warm_kernels


@app.command()
def serve(
    map_name: Annotated[
        str | None, typer.Option("--map", metavar="M", help="An own map, or a .frame0.bin dump.")
    ] = None,
    opponent: Annotated[str | None, typer.Option(metavar="O", help="A sparring partner.")] = None,
    seed: Annotated[int, typer.Option(help="Equal seeds give equal games.")] = 0,
    listed: Annotated[bool, typer.Option(help="Appear in BWAPI's game table.")] = True,
    as_json: Json = False,
) -> None:
    """Host one arena game for a BWAPI client, such as `praetor connect`."""
    from bot import arena

    game_map = arena.read_map(map_name or arena.DEFAULT_MAP)
    game = arena.Arena(game_map, opponent or arena.DEFAULT_PARTNER, seed)
    warm_kernels()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that it cleans up
    waiting = f"Waiting for a client: praetor connect --pid {os.getpid()}"
    arena.serve(game, listed=listed, ready=lambda: print(waiting, file=sys.stderr, flush=True))
    if as_json:
        print_json({"unmodelled": game.unmodelled})
    else:
        for name, count in game.unmodelled.most_common():
            console().print(f"Not modelled: {name} ({count} times)")
