"""`praetor ladder`, and what the other commands that play many games share with it."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import (
    Config,
    Json,
    Overrides,
    app,
    console,
    each_once,
    print_json,
    progress,
    warm_kernels,
)
from bot.cli.play import (
    MAX_SEED,
    BotOption,
    Clock,
    ClockOption,
    Engine,
    EngineOption,
    Frames,
    OpponentRace,
    RaceOption,
    RefereeOption,
)
from bot.cli.showing import GamePages, bare_ladder_page, ladder_page
from bot.runtime.errors import InputError

if TYPE_CHECKING:
    from bot.lab.files import Row
    from bot.lab.ladder.store import Store


def option(name: str, metavar: str, description: str, **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=description, **more)


More = Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")]
"""The words after the first of an option that takes several."""
Opponents = Annotated[
    list[str] | None, option("--opponent", "O...", "idle, self, sparring partners, or any players.")
]
Maps = Annotated[
    list[str] | None, option("--maps", "DIR", "A folder of maps, or one map. Repeatable.")
]
Jobs = Annotated[int | None, option("--jobs", "N", "Games at a time.", min=1, max=1024)]
Scheduler = Annotated[str | None, option("--scheduler", "ADDRESS", "Play on this Dask cluster.")]
Folder = Annotated[Path | None, option("--folder", "DIR", "Keep the results here, or go on there.")]
Fresh = Annotated[
    bool, typer.Option("--fresh", help="Start anew, though this command was interrupted.")
]
KeepAll = Annotated[bool, typer.Option("--keep-all", help="Keep a recording of every game.")]
Adjudicate = Annotated[
    bool, typer.Option("--adjudicate/--play-out", help="End a game once it is decided.")
]
FirstSeed = Annotated[int, option("--seed", "N", "The first game's.", min=0, max=MAX_SEED)]
Timeout = Annotated[
    int, option("--timeout", "SECONDS", "Give a game up after this long.", min=1, max=10**6)
]


@app.command()
def ladder(
    opponents: Opponents = None,
    more_opponents: More = None,
    maps: Maps = None,
    games: Annotated[int, option("--games", "N", "Games a pair.", min=1, max=100_000)] = 10,
    engine: EngineOption = Engine.ARENA,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    folder: Folder = None,
    fresh: Fresh = False,
    keep_all: KeepAll = False,
    versus: Annotated[
        str | None, option("--versus", "FILE", "Play against ourselves with these settings.")
    ] = None,
    versus_overrides: Annotated[
        list[str] | None,
        option(
            "--versus-set",
            "A.B=VALUE",
            "Play against ourselves with this changed.",
            callback=each_once,
        ),
    ] = None,
    seed: FirstSeed = 0,
    frames: Frames = 86_400,
    timeout: Timeout = 1800,
    referee: RefereeOption = None,
    clock: ClockOption = Clock.WALL,
    config: Config = None,
    overrides: Overrides = None,
    json: Json = False,
    players: Annotated[
        list[str] | None, option("--players", "P...", "Play a round robin, and rate its players.")
    ] = None,
    race: RaceOption = None,
    opponent_race: OpponentRace = None,
    bot: BotOption = None,
    pages: GamePages = True,
) -> None:
    """Play many games, and report win rates and ratings. The same command resumes."""
    from bot.lab.ladder.plan import Plan, read_players
    from bot.lab.ladder.store import default_folder, open_store
    from bot.lab.runner import open_runner
    from bot.matches.game import NO_LEARNING, Fixture
    from bot.matches.maps import find_maps
    from bot.matches.players import PRAETOR, SELF
    from bot.runtime.folders import Folders
    from bot.runtime.settings import load_settings

    names, changes = [*(opponents or players or []), *(more_opponents or [])], overrides or []
    if players and (opponents or versus or versus_overrides or bot):
        raise InputError("--players names every player: leave out --opponent, --versus and --bot")
    pattern = Fixture(engine.value, "", "", load_settings(config, changes), seed, frames)
    pattern = replace(pattern, venue=referee.value if referee else None, by_cpu=clock is Clock.CPU)
    pattern = replace(pattern, player=bot or PRAETOR, race=race and race.value)
    pattern = replace(pattern, opponent_race=opponent_race and opponent_race.value)
    if versus or versus_overrides:
        other_changes = [*([] if versus else changes), *(versus_overrides or [])]
        pattern = replace(
            pattern,
            settings=load_settings(config, [*changes, NO_LEARNING]),  # as B learns nothing
            other_settings=load_settings(versus or config, other_changes),
        )
        names += [] if SELF in names else [SELF]
    if not names:
        raise InputError("name an --opponent, --players, or settings to play --versus")
    check_folder(folder, fresh)
    found = find_maps(maps or [], engine is Engine.OPENBW)
    if players:
        plan = Plan.round_robin(pattern, read_players(pattern, names, changes), found, games)
    else:
        plan = Plan.gauntlet(pattern, names, found, games)
    if not scheduler:
        warm_kernels()  # once, rather than in every worker
    folder = folder or default_folder(Folders.local().replays, plan, fresh)
    with open_store(folder, plan, keep_all) as store:
        done, total = len(store.rows()), len(plan.pairings())
        print(f"{folder}: {done} of {total} games played", file=sys.stderr)
        with open_runner(jobs, scheduler, timeout) as runner, progress("Playing") as advance:
            advance(done, total)
            for number, row in enumerate(store.play(runner), start=done + 1):
                print(f"{number}/{total}", game_line(row), file=sys.stderr)
                advance(number, total)
        summary = sum_up(store, pages)
    print_json(summary) if json else _show(summary)


def check_folder(folder: Path | None, fresh: bool) -> None:
    if folder and fresh:
        raise InputError("--fresh chooses a new folder, so it cannot go with --folder")


def engine_for(maps: list[str]) -> Engine:
    """OpenBW, if any of these is one of the game's own maps, or a folder that holds one."""
    from bot.matches.maps import SCENARIO_ENDINGS

    names = [*maps, *(name for path in maps for name in next(os.walk(path), ("", [], []))[2])]
    is_real = any(name.lower().endswith(SCENARIO_ENDINGS) for name in names)
    return Engine.OPENBW if is_real else Engine.ARENA


def game_line(row: "Row") -> str:
    from bot.lab.ladder.standings import remarks

    line = "{player}: {result} against {opponent} on {map}".format(**row)
    ending = row["frames"] and f"{'adjudicated at ' * row['adjudicated']}frame {row['frames']}"
    return ", ".join(filter(None, [line, ending, row["opening"], remarks(row)]))


def sum_up(store: "Store", pages: bool, **more: Any) -> dict[str, Any]:
    """Write the standings and their page."""
    from bot.lab.files import write_json
    from bot.lab.ladder.standings import standings

    summary = standings(store.folder, store.conditions, store.rows(), store.plan.players) | more
    write_json(store.folder / "results.json", summary)
    ladder_page(summary, store.plan.pattern.settings) if pages else bare_ladder_page(summary)
    return summary


def _show(summary: dict[str, Any]) -> None:
    from rich.table import Table

    from bot.lab.ladder.standings import COLUMNS, cells, verdict

    if summary["round_robin"]:
        show_players(summary)
    else:
        table = Table(*COLUMNS, box=None)
        for line in [*summary["opponents"], summary["total"]]:
            table.add_row(*cells(line))
        console().print(table)
    for player in summary["players"]:
        if player["flagged"]:
            print("{name} gave no wins where it was broken: it {flagged}.".format(**player))
    if "head_to_head" in summary:
        print(verdict(summary["head_to_head"]))
    print(Path(summary["folder"], "results.html"))


def show_players(summary: dict[str, Any]) -> None:
    """The ratings, and beside them the crosstable, as won-lost-drawn."""
    from rich.table import Table

    lines = summary["players"]
    numbers = [str(rank) for rank in range(1, len(lines) + 1)]
    table = Table("", "", "Elo", "95% interval", "crashes", "CPU ms", *numbers, box=None)
    for number, line in zip(numbers, lines, strict=True):
        met = summary["crosstable"][line["name"]]
        records = (met.get(other["name"]) for other in lines)
        table.add_row(
            number,
            line["name"],
            "-" if line["rating"] is None else f"{line['rating']:+}",
            "{:+} to {:+}".format(*line["rating_interval"]) if line["rating_interval"] else "-",
            str(line["crashes"]),
            "-" if line["cpu_ms"]["mean"] is None else f"{line['cpu_ms']['mean']:.2f}",
            *("{wins}-{losses}-{draws}".format(**record) if record else "" for record in records),
        )
    console().print(table)
