"""`praetor stage`."""

import enum
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import Config, Json, Overrides, app, print_json, progress, warm_kernels
from bot.runtime.errors import InputError

if TYPE_CHECKING:
    from bot.runtime.settings import Settings

_INDEX, _INDEX_VERSION = "index.json", 1


class Theirs(str, enum.Enum):
    SCRIPT = "script"
    UNIT_BOSS = "unit_boss"
    BOTH_BOSSES = "both_bosses"


@app.command()
def stage(
    source: Annotated[
        Path, typer.Argument(metavar="RECORDING|LADDER", help="One game, or a folder of games.")
    ],
    output: Annotated[
        Path, typer.Option(metavar="FILE|FOLDER", help="A file for --frame, and else a folder.")
    ],
    frame: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="This moment, not every battle.")
    ] = None,
    battle: Annotated[
        bool, typer.Option("--battle", help="With --frame: only the battle nearest to it in time.")
    ] = False,
    theirs: Annotated[
        Theirs, typer.Option(case_sensitive=False, help="Who plays the other side.")
    ] = Theirs.SCRIPT,
    config: Config = None,
    overrides: Overrides = None,
    json: Json = False,
) -> None:
    """Turn a moment of a real game, or all its battles, into scenes for `drill` and `tune`."""
    from bot.lab.harvest.source import recordings_in
    from bot.lab.ladder.plan import slug
    from bot.runtime.settings import load_settings

    settings = load_settings(config, overrides or ())
    is_folder = os.path.isdir(source)  # noqa: PTH112, as a Path raises on a name that is too long
    if frame is not None:
        if is_folder:
            raise InputError(f"{source}: --frame needs one recording, not a folder")
        result = _one(source, frame, battle, output, settings, theirs.value)
    elif battle or output.suffix.lower() in (".yaml", ".yml"):
        raise InputError("one scene needs a --frame; for every battle, name a folder as --output")
    else:
        games = list(recordings_in(source)) if is_folder else [(source, slug(source.stem))]
        if not games:
            raise InputError(f"{source}: holds no recording; `ladder --keep-all` keeps them all")
        result = _harvest(games, output, settings, theirs.value)
    if json:
        print_json(result)
    elif frame is not None:
        print(output)
    else:
        print(f"{len(result['scenes'])} battles from {result['games']} games are in {output}")


def _one(
    path: Path, frame: int, battle: bool, output: Path, settings: "Settings", played_by: str
) -> dict[str, Any]:
    from bot.lab.harvest.source import Source
    from bot.replay.recording import Recording

    if frame >= (frames := Recording(path).frame_count):
        raise InputError(f"{path} has frames 0 to {frames - 1}, not {frame}")
    if output.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"{output}: a scene is a .yaml file")
    warm_kernels()
    source = Source(path, settings, played_by)
    if not battle:
        source.stage_moment(frame, output)
    elif battles := source.battles():
        nearest = min(battles, key=lambda b: max(b.start.frame - frame, frame - b.end.frame))
        source.stage_battle(nearest, output)
    else:
        raise InputError(f"{path}: the game has no sizeable battle")
    return {"scenes": [str(output)], "true_units": source.truth is not None}


def _harvest(
    games: list[tuple[Path, str]], folder: Path, settings: "Settings", played_by: str
) -> dict[str, Any]:
    """One game that cannot be read does not keep the others from being harvested."""
    from bot.lab.files import write_json
    from bot.lab.harvest.source import Source

    warm_kernels()
    battles, skipped = [], []
    with progress("Harvesting") as advance:
        for done, (path, name) in enumerate(games):
            advance(done, len(games))
            try:
                source = Source(path, settings, played_by)
                found = source.battles()
            except InputError as error:
                skipped.append(str(error))
                if len(skipped) == len(games):
                    raise
                print("Passed over:", error, file=sys.stderr)
                continue
            for number, battle in enumerate(found, start=1):
                battles.append(source.stage_battle(battle, folder / f"{name}-{number:02}.yaml"))
    write_json(folder / _INDEX, {"version": _INDEX_VERSION, "battles": battles})
    scenes = [str(folder / battle["scene"]) for battle in battles]
    return {"scenes": scenes, "games": len(games) - len(skipped), "skipped": skipped}
