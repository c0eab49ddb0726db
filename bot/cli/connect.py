"""`praetor connect`."""

import secrets
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.common import Config, Json, Overrides, app, warm_kernels
from bot.cli.play import MAX_SEED, BotOption, Record, Seed, describe, show


@app.command()
def connect(
    pid: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The server's process, among several.")
    ] = None,
    overlay: Annotated[
        str, typer.Option(metavar="LAYERS", help="Draw these, such as terrain,actions or all.")
    ] = "none",
    record: Record = None,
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
    bot: BotOption = None,
) -> None:
    """Join a running BWAPI server, to play matches or watch replays. The JSON is of the last."""
    from bot.agent import check_settings
    from bot.api import load_bot
    from bot.bridge import transport
    from bot.matches.replays import watch
    from bot.matches.session import Session, Watcher
    from bot.matches.watchers import Speed
    from bot.replay.layers import parse_layers
    from bot.replay.overlay import Overlay
    from bot.replay.recorder import Recorder, check_writable
    from bot.runtime.budget import ClockBudget
    from bot.runtime.folders import Folders
    from bot.runtime.settings import load_settings

    settings = load_settings(config, overrides or ())
    kind = load_bot(bot) if bot else None
    check_settings(settings, kind)
    drawing = Overlay(parse_layers(overlay))
    if record:
        check_writable(record)
    warm_kernels()
    games: list[dict[str, Any]] = []
    with closing(transport.connect(pid, wait)) as connection:
        print(f"Joined process {connection.pid}; waiting for a match.", file=sys.stderr)
        session = Session(connection, settings, Folders.local(), bot=kind)
        while len(games) != matches:
            try:
                match = session.client.next_match()
            except (transport.ServerGone, KeyboardInterrupt):
                if games:
                    break
                raise
            watchers: list[Watcher] = [drawing] if speed is None else [drawing, Speed(speed)]
            recording = record and _numbered(record, len(games) + 1)
            if recording:
                watchers.append(Recorder(recording))
            match_seed = secrets.randbelow(MAX_SEED) if seed is None else seed
            budget = ClockBudget(settings.runtime.frame_budget_ms)
            if match.game.is_replay:
                report = watch(session.client, match, watchers)
            else:
                report = session.play(match, match_seed, budget, watchers)
            games.append(describe(report, recording=recording and str(recording)))
            if not json:
                show(games[-1], json)
        else:
            with suppress(transport.ServerGone):  # a closing frame follows, and needs its reply
                session.client.advance()
                connection.reply()
    if json:
        show({**games[-1], "matches": games}, json)


def _numbered(path: Path, match: int) -> Path:
    """game.rec, game-2.rec, game-3.rec and so on."""
    return path if match == 1 else path.with_stem(f"{path.stem}-{match}")
