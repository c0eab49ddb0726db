"""`praetor drill`."""

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import Config, Json, Overrides, app, console, print_json, progress, warm_kernels
from bot.cli.play import MAX_SEED, BotOption, Engine, Race

if TYPE_CHECKING:
    from bot.runtime.settings import Settings


@app.command()
def drill(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="Drills, scene files or folders; all by default."),
    ] = None,
    engine: Annotated[
        Engine | None,
        typer.Option(case_sensitive=False, help="OpenBW if it is installed, or else the arena."),
    ] = None,
    runs: Annotated[
        int | None,
        typer.Option(min=1, max=1000, metavar="N", help="With the skill, and as many without."),
    ] = None,
    seed: Annotated[
        int, typer.Option(min=0, max=MAX_SEED - 1000, metavar="N", help="The first run's seed.")
    ] = 0,
    with_only: Annotated[
        bool, typer.Option("--with-only", help="Leave out the runs without the skill.")
    ] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Record the first runs, for `view`.")
    ] = None,
    config: Config = None,
    overrides: Overrides = None,
    json: Json = False,
    check: Annotated[bool, typer.Option("--check", help="Exit 1 if a drill fails.")] = False,
    race: Annotated[
        Race | None, typer.Option(case_sensitive=False, help="Only this race's shipped drills.")
    ] = None,
    bot: BotOption = None,
) -> None:
    """Play staged scenes with a skill on and off."""
    from bot.api import load_bot
    from bot.lab.scenes.drill import Drill, Options
    from bot.lab.scenes.reading import drill_names, read_scenes
    from bot.replay.recorder import check_writable
    from bot.runtime.folders import Folders
    from bot.runtime.settings import load_settings

    chosen = scene_engine(engine, load_settings(config, overrides or ()))
    kind = load_bot(bot) if bot else None
    options = Options(chosen, runs, seed, config, overrides or (), with_only, record, kind)
    folder = race and race.value
    scenes = [
        one for name in names or drill_names(folder) for one in read_scenes(name, folder, kind)
    ]
    drills = [Drill(scene, options) for scene in scenes if names or chosen in scene.engines]
    if record:
        check_writable(record / "drill")
    warm_kernels()
    total, done = sum(one.total_runs for one in drills), count(1)
    with progress("Drilling") as advance:
        rows = [one.play(Folders.local(), lambda: advance(next(done), total)) for one in drills]
    if json:
        print_json(rows)
    else:
        console().print("\n".join([*map(_line, rows), *_agreement(rows)]), soft_wrap=True)
    if check and not all(row["passed"] for row in rows):
        raise typer.Exit(1)


def _agreement(rows: list[dict[str, Any]]) -> list[str]:
    """What scenes from real games come to, taken together."""
    real = [row for row in rows if row["real"] is not None]
    if len(real) < 2:
        return []
    same = sum((row["with"] > 0) == (row["real"] > 0) for row in real)
    staged, was = (sum(row[key] for row in real) / len(real) for key in ("with", "real"))
    return [
        f"The winner is the real game's in {same} of {len(real)} scenes. "
        f"The mean score is {staged:.0f}, and was {was:.0f}."
    ]


def scene_engine(asked: Engine | None, settings: "Settings") -> str:
    from bot.matches.installation import find_openbw
    from bot.runtime.errors import InputError

    try:
        if asked is not Engine.ARENA:
            find_openbw(settings.openbw)
    except InputError:
        if asked:
            raise
        asked = Engine.ARENA
    return (asked or Engine.OPENBW).value


def _line(row: dict[str, Any]) -> str:
    parts = ["{measure} {with:.4g} in {runs} runs on {engine}".format(**row)]
    if row["without"] is not None:
        parts.append(f"{row['without']:.4g} without")
    if row["real"] is not None:
        parts.append(f"{row['real']:.4g} in the real game")
    if row["interval"]:
        parts.append("gain {:.4g} to {:.4g}".format(*row["interval"]))
    if row["fired"] is not None:
        parts.append(f"fired in {row['fired']}")
    if row["unmodelled"]:
        parts.append(f"the arena ignored {', '.join(row['unmodelled'])}")
    if row["restarts"]:
        parts.append(f"{len(row['restarts'])} played again after OpenBW broke off")
    outcome = "passed" if row["passed"] else f"FAILED ({'; '.join(row['failures'])})"
    return f"{row['name']}: {outcome}: {', '.join(parts)}"
