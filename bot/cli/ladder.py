"""`praetor ladder`."""

import sys
from dataclasses import replace
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import Config, Json, Overrides, app, console, print_json, progress, warm_kernels
from bot.cli.play import MAX_SEED, Clock, ClockOption, Engine, EngineOption, Frames, RefereeOption
from bot.runtime.errors import InputError

if TYPE_CHECKING:
    from bot.lab.ladder.plan import Plan
    from bot.lab.ladder.runner import Runner
    from bot.lab.ladder.store import Row, Store


def _option(name: str, metavar: str, description: str, **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=description, **more)


@app.command()
def ladder(
    opponents: Annotated[
        list[str] | None,
        _option("--opponent", "O...", "idle, self, sparring partners, or bot folders."),
    ] = None,
    more_opponents: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    maps: Annotated[
        list[str] | None, _option("--maps", "DIR", "A folder of maps, or one map. Repeatable.")
    ] = None,
    games: Annotated[int, _option("--games", "N", "Games an opponent.", min=1, max=100_000)] = 10,
    engine: EngineOption = Engine.ARENA,
    jobs: Annotated[int | None, _option("--jobs", "N", "Games at a time.", min=1, max=1024)] = None,
    scheduler: Annotated[
        str | None, _option("--scheduler", "ADDRESS", "Play on this Dask cluster.")
    ] = None,
    folder: Annotated[
        Path | None, _option("--folder", "DIR", "Keep the ladder here, or go on with it.")
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start anew, though this command was interrupted.")
    ] = False,
    keep_all: Annotated[
        bool, typer.Option("--keep-all", help="Keep the recordings of wins too.")
    ] = False,
    versus: Annotated[
        str | None, _option("--versus", "FILE", "Play against ourselves with these settings.")
    ] = None,
    versus_overrides: Annotated[
        list[str] | None,
        _option("--versus-set", "A.B=VALUE", "Play against ourselves with this changed."),
    ] = None,
    seed: Annotated[int, _option("--seed", "N", "The first game's.", min=0, max=MAX_SEED)] = 0,
    frames: Frames = 86_400,
    timeout: Annotated[
        int, _option("--timeout", "SECONDS", "Give a game up after this long.", min=1, max=10**6)
    ] = 1800,
    referee: RefereeOption = None,
    clock: ClockOption = Clock.WALL,
    config: Config = None,
    overrides: Overrides = None,
    json: Json = False,
) -> None:
    """Play many games, and report win rates. The same command resumes after an interruption."""
    from bot.lab.ladder.plan import Plan
    from bot.lab.ladder.runner import Runner
    from bot.lab.ladder.store import default_folder, open_store
    from bot.matches.game import NO_LEARNING, SELF, Fixture
    from bot.matches.maps import find_maps
    from bot.runtime.folders import Folders
    from bot.runtime.settings import load_settings

    names, changes = [*(opponents or []), *(more_opponents or [])], overrides or []
    pattern = Fixture(engine.value, "", "", load_settings(config, changes), seed, frames)
    pattern = replace(pattern, venue=referee.value if referee else None, by_cpu=clock is Clock.CPU)
    if versus or versus_overrides:
        other_changes = [*([] if versus else changes), *(versus_overrides or [])]
        pattern = replace(
            pattern,
            settings=load_settings(config, [*changes, NO_LEARNING]),  # as B learns nothing
            other_settings=load_settings(versus or config, other_changes),
        )
        names += [] if SELF in names else [SELF]
    if not names:
        raise InputError("name an --opponent, or settings to play --versus")
    if folder and fresh:
        raise InputError("--fresh chooses a new folder, so it cannot go with --folder")
    plan = Plan(pattern, names, find_maps(maps or [], engine is Engine.OPENBW), games)
    if not scheduler:
        warm_kernels()  # once, rather than in every worker
    with open_store(folder or default_folder(Folders.local().replays, plan, fresh), plan) as store:
        _play(plan, store, Runner(jobs, scheduler, timeout, keep_all))
        summary = _sum_up(plan, store)
    print_json(summary) if json else _show(summary)


def _play(plan: "Plan", store: "Store", runner: "Runner") -> None:
    from bot.lab.ladder.standings import remarks

    pairings = plan.pairings()
    played = {(row["opponent"], row["game"]) for row in store.rows}
    unplayed = [pairing for pairing in pairings if (pairing.name, pairing.number) not in played]
    done, total = len(pairings) - len(unplayed), len(pairings)
    print(f"{store.folder}: {done} of {total} games played", file=sys.stderr)

    def finished(row: "Row") -> None:
        nonlocal done
        done += 1
        line = "{result} against {opponent} on {map}".format(**row)
        details = [row["frames"] and f"frame {row['frames']}", row["opening"], remarks(row)]
        print(f"{done}/{total}", ", ".join(filter(None, [line, *details])), file=sys.stderr)
        advance(done, total)

    with progress("Playing") as advance:
        advance(done, total)
        runner.run(unplayed, store, finished)


def _sum_up(plan: "Plan", store: "Store") -> dict[str, Any]:
    from bot.lab.ladder import standings
    from bot.matches.game import SELF

    rows = [r for r in store.rows if r["opponent"] in plan.opponents and r["game"] <= plan.games]
    summary = {**standings.standings(rows, plan.opponents), "folder": str(store.folder)}
    if plan.pattern.other_settings:
        summary["head_to_head"] = standings.head_to_head([r for r in rows if r["opponent"] == SELF])
    (store.folder / "results.json").write_text(dumps(summary, indent=1))
    (store.folder / "results.html").write_text(standings.page(summary), "utf-8", "replace")
    return summary


def _show(summary: dict[str, Any]) -> None:
    from rich.table import Table

    from bot.lab.ladder.standings import COLUMNS, cells, verdict

    table = Table(*COLUMNS, box=None)
    for line in [*summary["opponents"], summary["total"]]:
        table.add_row(*cells(line))
    console().print(table)
    if "head_to_head" in summary:
        print(verdict(summary["head_to_head"]))
    print(Path(summary["folder"], "results.html"))
