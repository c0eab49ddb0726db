"""`praetor tune`."""

import hashlib
import json as json_text
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import Config, Json, Overrides, app, print_json, warm_kernels
from bot.cli.drill import scene_engine
from bot.cli.ladder import (
    Adjudicate,
    FirstSeed,
    Folder,
    Jobs,
    Maps,
    Scheduler,
    Timeout,
    engine_for,
    option,
)
from bot.cli.play import BotOption, Engine, Frames, RaceOption
from bot.runtime.errors import InputError

if TYPE_CHECKING:
    from bot.lab.tuning.grounds import Ground
    from bot.matches.fixture import Fixture

_VERSION = 1


@app.command()
def tune(
    words: Annotated[
        list[str],
        typer.Argument(metavar="SETTING...", help="As a.b, a.b=LOW..HIGH or a.b=ONE,ANOTHER."),
    ],
    on: Annotated[
        list[str], option("--on", "WHAT...", "Drills, scene files or folders; or else opponents.")
    ],
    output: Annotated[Path, option("--output", "FILE", "The settings file to write.")],
    trials: Annotated[int, option("--trials", "N", "Values to try.", min=2, max=100_000)] = 24,
    runs: Annotated[int, option("--runs", "N", "Runs or games a trial.", min=1, max=10_000)] = 6,
    confirm: Annotated[
        int, option("--confirm", "N", "Fresh runs, for each side.", min=2, max=10_000)
    ] = 24,
    maps: Maps = None,
    engine: Annotated[
        Engine | None,
        typer.Option(case_sensitive=False, help="By default as for drill or compare."),
    ] = None,
    adjudicate: Adjudicate = True,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    folder: Folder = None,
    seed: FirstSeed = 0,
    frames: Frames = 86_400,
    timeout: Timeout = 1800,
    race: RaceOption = None,
    bot: BotOption = None,
    config: Config = None,
    overrides: Overrides = None,
    json: Json = False,
) -> None:
    """Search for better settings, and write them if fresh runs confirm them. It resumes."""
    if not find_spec("optuna"):
        raise InputError("tune needs Optuna: pip install optuna")
    import yaml

    from bot.api import load_bot
    from bot.lab.files import holding, read_json, write_file, write_json
    from bot.lab.runner import open_runner
    from bot.lab.scenes.drill import Options
    from bot.lab.scenes.reading import names_scenes, read_scenes
    from bot.lab.tuning.grounds import SceneGround
    from bot.lab.tuning.space import as_overrides, changed_from_defaults, read_space
    from bot.lab.tuning.study import Effort, Study
    from bot.matches.fixture import Fixture
    from bot.replay.recorder import check_writable
    from bot.runtime.folders import Folders
    from bot.runtime.settings import load_settings

    changes, side = overrides or [], race and race.value
    settings = load_settings(config, changes)
    names = [word for word in words if word is words[0] or _is_setting(word)]
    space, targets = read_space(names), [*on, *(word for word in words if word not in names)]
    check_writable(output)
    grounds: list[Ground]
    if all(are_scenes := [names_scenes(target) for target in targets]):
        chosen, kind = scene_engine(engine, settings), load_bot(bot) if bot else None
        options, file = (
            Options(chosen, config=config, overrides=changes),
            bot and Path(bot).resolve(),
        )
        scenes = [scene for target in targets for scene in read_scenes(target, side, kind)]
        grounds = [SceneGround(scene, options, file or None) for scene in scenes]
    elif any(are_scenes):
        raise InputError("--on takes scenes or opponents, not both")
    else:
        chosen = (engine or engine_for(maps or [])).value
        pattern = Fixture(chosen, "", "", settings, frames=frames, race=side)
        grounds = _games(replace(pattern, player=bot or pattern.player), targets, maps, adjudicate)
    for ground in grounds:
        ground.job((), seed).prepare()
    if not scheduler:
        warm_kernels()
    conditions = {
        "version": _VERSION, "space": str(space), "on": [ground.name for ground in grounds],
        "engine": chosen, "maps": maps, "runs": runs, "seed": seed, "frames": frames, "race": side,
        "bot": bot, "adjudicated": adjudicate, "settings": settings.to_plain(),
    }  # fmt: skip
    text = json_text.dumps(conditions)
    folder = (
        folder or Folders.local().replays / f"tune-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
    )
    with holding(folder, "tuning"), open_runner(jobs, scheduler, timeout) as runner:
        if not (stored := folder / "tuning.json").exists():
            write_json(stored, conditions)
        if read_json(stored) != json_text.loads(text):
            raise InputError(f"{folder}: holds a tuning with other conditions")
        print(f"{folder}: keeps the trials", file=sys.stderr)
        study = Study(folder, space, grounds, Effort(trials, runs, confirm, seed), runner)
        study.tell = lambda row: print(
            "{stage}: {mean:.4g}".format(**row), *as_overrides(row["values"]), file=sys.stderr
        )
        result = study.run()
        if result["confirmed"]:
            tuned = load_settings(config, [*changes, *as_overrides(result["best"])])
            write_file(
                output, yaml.safe_dump(changed_from_defaults(tuned), sort_keys=False).encode()
            )
    result |= {"output": str(output) if result["confirmed"] else None, "folder": str(folder)}
    print_json(result) if json else _show(result)


def _is_setting(word: str) -> bool:
    """The words after `--on` come among the settings."""
    from bot.runtime.documents import fold
    from bot.runtime.settings import SETTINGS

    section, dot, _ = word.partition(".")
    is_named = bool(dot) and fold(section) in {setting.section for setting in SETTINGS.values()}
    return is_named and not word.lower().endswith((".yaml", ".yml", ".py"))


def _games(
    pattern: "Fixture", opponents: list[str], maps: list[str] | None, adjudicates: bool
) -> list["Ground"]:
    from bot.lab.ladder.plan import read_pairs
    from bot.lab.tuning.grounds import GameGround
    from bot.matches.maps import find_maps
    from bot.matches.players import OPENBW, Own

    found = find_maps(maps or [], pattern.engine == OPENBW)
    grounds: list[Ground] = []
    for player, opponent in read_pairs(replace(pattern, map=found[0]), opponents):
        if not isinstance(player, Own):
            raise InputError(f"{player.name} has no settings that can be tuned")
        grounds.append(GameGround(pattern, player, opponent, found, adjudicates))
    return grounds


def _show(result: dict[str, Any]) -> None:
    print("best:", *(f"{name}={value}" for name, value in result["best"].items()))
    if result["interval"]:
        scores = "{score:.4g} against {score_before:.4g} in {confirming_runs} fresh runs"
        print(scores.format(**result), "(gain {:.4g} to {:.4g})".format(*result["interval"]))
    print(
        f"confirmed: {result['output']}"
        if result["confirmed"]
        else "not confirmed: no file written"
    )
