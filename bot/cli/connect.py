"""`praetor connect`."""

import secrets
import sys
from contextlib import closing, suppress
from typing import Annotated, Any

import typer

from bot.cli.common import Config, Json, Overrides, app, warm_kernels
from bot.cli.play import MAX_SEED, Seed, describe, show


@app.command()
def connect(
    pid: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The server's process, among several.")
    ] = None,
    speed: Annotated[
        int | None,
        typer.Option(min=0, max=1000, metavar="N", help="Milliseconds a frame: 42 is Fastest."),
    ] = None,
    wait: Annotated[
        int, typer.Option(min=0, max=10**6, metavar="SECONDS", help="Wait for a server to start.")
    ] = 0,
    matches: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Stop after N matches, not when the server ends."),
    ] = None,
    seed: Seed = None,
    config: Config = None,
    overrides: Overrides = None,
    json: Json = False,
) -> None:
    """Join a running BWAPI server, and play its matches. The JSON is of the last."""
    from bot.agent import check_settings
    from bot.bridge import transport
    from bot.matches.session import Session, Watcher
    from bot.matches.watchers import Speed
    from bot.runtime.budget import ClockBudget
    from bot.runtime.folders import Folders
    from bot.runtime.settings import load_settings

    settings = load_settings(config, overrides or ())
    check_settings(settings)
    warm_kernels()
    games: list[dict[str, Any]] = []
    with closing(transport.connect(pid, wait)) as connection:
        print(f"Joined process {connection.pid}; waiting for a match.", file=sys.stderr)
        session = Session(connection, settings, Folders.local())
        while len(games) != matches:
            try:
                match = session.client.next_match()
            except (transport.ServerGone, KeyboardInterrupt):
                if games:
                    break
                raise
            watchers: list[Watcher] = [] if speed is None else [Speed(speed)]
            match_seed = secrets.randbelow(MAX_SEED) if seed is None else seed
            budget = ClockBudget(settings.runtime.frame_budget_ms)
            games.append(describe(session.play(match, match_seed, budget, watchers)))
            if not json:
                show(games[-1], json)
        else:
            with suppress(transport.ServerGone):  # a closing frame follows, and needs its reply
                session.client.advance()
                connection.reply()
    if json:
        show({**games[-1], "matches": games}, json)
