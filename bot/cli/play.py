"""`praetor play`, and what the other commands that play games share with it."""

import enum
import os
import re
import secrets
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import Config, Json, Overrides, app, console, print_json, progress, warm_kernels

if TYPE_CHECKING:
    from bot.matches.session import Report, Watcher

MAX_SEED = 2**31 - 1


class Engine(str, enum.Enum):
    ARENA = "arena"
    OPENBW = "openbw"


class Venue(str, enum.Enum):
    AIIDE = "aiide"
    COG = "cog"
    SSCAIT = "sscait"
    BASIL = "basil"


class Clock(str, enum.Enum):
    WALL = "wall"
    CPU = "cpu"


EngineOption = Annotated[
    Engine, typer.Option(case_sensitive=False, help="The built-in arena, or your OpenBW.")
]
Frames = Annotated[
    int, typer.Option(min=1, metavar="N", help="Call the game a draw after this frame.")
]
RefereeOption = Annotated[
    Venue | None,
    typer.Option(case_sensitive=False, help="Lose a game that breaks this venue's time limits."),
]
ClockOption = Annotated[
    Clock, typer.Option(case_sensitive=False, help="The referee's clock: cpu on a shared machine.")
]
Seed = Annotated[int | None, typer.Option(min=0, max=MAX_SEED, metavar="N", help="The bot's seed.")]
Record = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Keep a recording for `view` and `rerun`.")
]


@app.command()
def play(
    engine: EngineOption = Engine.ARENA,
    map_name: Annotated[
        str | None,
        typer.Option("--map", metavar="M", help="One of our maps, a .frame0.bin, .scx or .scm."),
    ] = None,
    opponent: Annotated[
        str | None,
        typer.Option(metavar="O", help="idle, self, a sparring partner, or a bot folder."),
    ] = None,
    seed: Seed = None,
    frames: Frames = 86_400,
    record: Record = None,
    referee: RefereeOption = None,
    clock: ClockOption = Clock.WALL,
    config: Config = None,
    overrides: Overrides = None,
    json: Json = False,
) -> None:
    """Play one game."""
    from bot.matches.game import NO_LEARNING, Fixture, check, play_game
    from bot.matches.watchers import Pulse
    from bot.replay.recorder import Recorder, check_writable
    from bot.runtime.folders import Folders
    from bot.runtime.settings import load_settings

    repeatable = engine is Engine.ARENA  # equal seeds give equal games, whatever came before
    fixture = Fixture(
        engine.value,
        map_name or "",
        opponent or "",
        load_settings(config, [*([NO_LEARNING] if repeatable else []), *(overrides or ())]),
        seed if seed is not None else 0 if repeatable else secrets.randbelow(MAX_SEED),
        frames,
        venue=referee.value if referee else None,
        by_cpu=clock is Clock.CPU,
    )
    fixture = check(fixture)
    if record:
        check_writable(record)
    warm_kernels()
    folders = Folders.local()
    replay = folders.replays / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.rep"
    with progress("Playing") as advance:
        watchers: list[Watcher] = [Pulse(lambda frame: advance(frame, frames))]
        if record:
            watchers.append(Recorder(record))
        outcome = play_game(fixture, folders, watchers, replay)
    outcome.extras["recording"] = record and str(record)
    show(describe(outcome.report, engine=engine.value, **outcome.extras), json)


def describe(report: "Report", **extras: Any) -> dict[str, Any]:
    return {**asdict(report), "peak_rss_mb": _peak_rss_mb(), **extras}


def show(game: dict[str, Any], json: bool) -> None:
    if json:
        print_json(game)
        return
    times = "mean {mean:.2f}, p99 {p99:.1f}, max {max:.1f}".format
    lines = [
        "{result} against {opponent} on {map} at frame {frames}".format(**game),
        f"errors: {game['errors']}, seed: {game['seed']}, memory: {game['peak_rss_mb']} MB",
        f"ms a frame: {times(**game['frame_ms'])} (CPU: {times(**game['frame_cpu_ms'])})",
        *(f"minerals by frame {at}: {count}" for at, count in game["minerals_gathered"].items()),
        *(f"breach: {breach}" for breach in game["breaches"]),
        *game["faults"],
    ]
    for key in ("rival_crash", "unmodelled", "replay", "recording"):
        if game.get(key):
            lines.append(f"{key.replace('_', ' ')}: {game[key]}")
    console().print("\n".join(lines), soft_wrap=True)


def _peak_rss_mb() -> float:
    if sys.platform == "linux":  # getrusage would count the process that started us as well
        peak = int(re.findall(rb"VmHWM:\s*(\d+)", Path("/proc/self/status").read_bytes())[0]) * 1024
    elif sys.platform == "win32":
        import psutil

        peak = psutil.Process().memory_info().peak_wset
    else:
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(peak / 2**20, 1)
