"""`praetor compare`."""

import sys
from dataclasses import replace
from typing import Annotated, Any

import typer

from bot.cli.common import Config, Json, Overrides, app, print_json, progress, warm_kernels
from bot.cli.ladder import (
    Adjudicate,
    FirstSeed,
    Folder,
    Fresh,
    Jobs,
    KeepAll,
    Maps,
    More,
    Opponents,
    Scheduler,
    Timeout,
    check_folder,
    engine_for,
    game_line,
    option,
    sum_up,
)
from bot.cli.play import Engine, Frames, OpponentRace, RaceOption
from bot.cli.showing import GamePages
from bot.runtime.errors import InputError


@app.command()
def compare(
    first: Annotated[str, typer.Argument(metavar="A", help="Any player. The verdict is of it.")],
    second: Annotated[str, typer.Argument(metavar="B", help="The player to hold it against.")],
    more_opponents: More = None,
    opponents: Opponents = None,
    maps: Maps = None,
    games: Annotated[int, option("--games", "N", "The most to play.", min=1, max=100_000)] = 100,
    engine: Annotated[
        Engine | None,
        typer.Option(case_sensitive=False, help="By default OpenBW if the maps are .scx or .scm."),
    ] = None,
    adjudicate: Adjudicate = True,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    folder: Folder = None,
    fresh: Fresh = False,
    keep_all: KeepAll = False,
    pages: GamePages = True,
    seed: FirstSeed = 0,
    frames: Frames = 86_400,
    timeout: Timeout = 1800,
    race: RaceOption = None,
    opponent_race: OpponentRace = None,
    config: Config = None,
    overrides: Overrides = None,
    json: Json = False,
) -> None:
    """Tell whether A is better than B, in as few games as it takes. The same command resumes."""
    from bot.lab.comparison import Comparison, plan_comparison
    from bot.lab.ladder.plan import read_players
    from bot.lab.ladder.store import default_folder, open_store
    from bot.lab.runner import open_runner
    from bot.matches.game import Fixture
    from bot.matches.maps import find_maps
    from bot.runtime.folders import Folders
    from bot.runtime.settings import load_settings

    if more_opponents and not opponents:
        raise InputError(f"compare takes two players; is {more_opponents[0]!r} an --opponent?")
    check_folder(folder, fresh)
    engine, changes = engine or engine_for(maps or []), overrides or []
    found = find_maps(maps or [], engine is Engine.OPENBW)
    pattern = Fixture(engine.value, "", "", load_settings(config, changes), seed, frames)
    pattern = replace(pattern, race=race and race.value)
    pattern = replace(pattern, opponent_race=opponent_race and opponent_race.value)
    players = read_players(pattern, [first, second], changes)
    as_rivals = replace(pattern, race=pattern.opponent_race)
    rivals = read_players(as_rivals, [*(opponents or []), *(more_opponents or [])], changes)
    plan = plan_comparison(pattern, players, rivals, found, games)
    if not scheduler:
        warm_kernels()
    folder = folder or default_folder(Folders.local().replays, plan, fresh, adjudicate)
    with open_store(folder, plan, keep_all, adjudicate) as store:
        comparison = Comparison(store, [player.name for player in players], games)
        print(f"{folder}: {len(store.rows())} games played", file=sys.stderr)
        with open_runner(jobs, scheduler, timeout) as runner, progress("Playing") as advance:
            for number, row in enumerate(comparison.play(runner), start=len(store.rows()) + 1):
                print(number, game_line(row), file=sys.stderr)
                advance(number, comparison.most_games)
        result = comparison.summary()
        standings = sum_up(store, pages, comparison=result)
    result |= {"folder": str(folder), "players": standings["players"]}
    print_json(result) if json else _show(result)


def _show(result: dict[str, Any]) -> None:
    from bot.replay.names import printable

    print(printable(result["text"]), f"{result['folder']}/results.html", sep="\n")
