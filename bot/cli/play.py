"""`praetor play`, and what the other commands that play games share with it."""

import enum
import os
import re
import secrets
import sys
import time
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import Config, Json, Overrides, app, console, print_json, progress, warm_kernels
from bot.cli.showing import Page, Speed, Watch, game_page, recording_to
from bot.runtime.errors import InputError

if TYPE_CHECKING:
    from bot.matches.session import Report

MAX_SEED = 2**31 - 1


class Engine(str, enum.Enum):
    ARENA = "arena"
    OPENBW = "openbw"


class Venue(str, enum.Enum):
    AIIDE = "aiide"
    COG = "cog"
    SSCAIT = "sscait"
    BASIL = "basil"


class Race(str, enum.Enum):
    PROTOSS = "protoss"
    TERRAN = "terran"
    ZERG = "zerg"
    RANDOM = "random"


class Clock(str, enum.Enum):
    WALL = "wall"
    CPU = "cpu"


EngineOption = Annotated[
    Engine, typer.Option(case_sensitive=False, help="The built-in arena, or your OpenBW.")
]
RaceOption = Annotated[
    Race | None, typer.Option(case_sensitive=False, help="Ours: protoss, or a --bot's own.")
]
OpponentRace = Annotated[
    Race | None, typer.Option(case_sensitive=False, help="That of idle, self, or another Praetor.")
]
BotOption = Annotated[
    str | None, typer.Option("--bot", metavar="FILE.py", help="Play your own bot, not Praetor.")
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
        typer.Option(metavar="O", help="idle, self, a sparring partner, or any player."),
    ] = None,
    seed: Seed = None,
    frames: Frames = 86_400,
    record: Record = None,
    referee: RefereeOption = None,
    clock: ClockOption = Clock.WALL,
    config: Config = None,
    overrides: Overrides = None,
    json: Json = False,
    race: RaceOption = None,
    opponent_race: OpponentRace = None,
    bot: BotOption = None,
    entry: Annotated[
        Path | None, typer.Option(metavar="FILE.zip", help="Play a packaged entry, under Wine.")
    ] = None,
    watch: Watch = False,
    speed: Speed = 4,
    page: Page = None,
) -> None:
    """Play one game."""
    from bot.matches.game import NO_LEARNING, Fixture, check, play_game
    from bot.matches.players import PRAETOR, Own
    from bot.replay.recorder import check_writable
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
        player=bot or PRAETOR,
        race=race and race.value,
        opponent_race=opponent_race and opponent_race.value,
    )
    folders = Folders.local()
    stem = folders.replays / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}"
    if entry:
        if bot or record or watch or page:
            raise InputError("--entry goes with none of --bot, --record, --watch and --page")
        from bot.tournament.on_openbw import play_entry

        with progress("Playing") as advance:
            replay = stem.with_suffix(".rep")
            game = play_entry(entry, fixture, folders, replay, lambda at: advance(at, frames))
        show(game, json)
        return
    fixture = check(fixture)
    for asked, player in zip((race, opponent_race), fixture.players, strict=True):
        if asked and player.race != asked.value:
            raise InputError(f"{player.name} has a race of its own, and cannot play {asked.value}")
    is_ours = any(isinstance(player, Own) for player in fixture.players)
    if (record or watch or page) and not is_ours:
        raise InputError("--record, --watch and --page need a seat for Praetor or a .py bot")
    page = is_ours and not json if page is None else page
    if record:
        check_writable(record)
    elif page or watch:
        record = stem.with_suffix(".rec")
    warm_kernels()
    replay = stem.with_suffix(".rep")
    if record and record.suffix.lower() != ".rep":
        replay = record.with_suffix(".rep")  # where `view` and `stage` look for it
    with recording_to(record, watch, speed) as watchers, progress("Playing") as advance:
        outcome = play_game(
            fixture, folders, watchers, replay, pulse=lambda at: advance(at, frames)
        )
    outcome.extras["recording"] = record and str(record)
    outcome.extras["page"] = game_page(record, fixture.settings) if page and record else None
    outcome.extras["seats"] = [seat.to_plain() for seat in outcome.seats]
    show(describe(outcome.report, engine=engine.value, **outcome.extras), json)


def describe(report: "Report", **extras: Any) -> dict[str, Any]:
    return {**asdict(report), "peak_rss_mb": _peak_rss_mb(), **extras}


def show(game: dict[str, Any], json: bool) -> None:
    if json:
        print_json(game)
        return
    lines = [
        "{result} against {opponent} on {map} at frame {frames}".format(**game),
        f"errors: {game['errors']}, seed: {game['seed']}, memory: {game['peak_rss_mb']} MB",
        f"ms a frame: {_times(game['frame_ms'])} (CPU: {_times(game['frame_cpu_ms'])})",
        *(
            f"CPU ms a frame of {seat['name']}: {_times(seat['cpu_ms'])}"
            for seat in game.get("seats", [])[1:]
            if seat["cpu_ms"]
        ),
        *_build_lines(game["build"]),
        *("stall at frame {frame}: {text}".format(**stall) for stall in game["stalls"]),
        *(f"minerals by frame {at}: {count}" for at, count in game["minerals_gathered"].items()),
        *(f"breach: {breach}" for breach in game["breaches"]),
        *game["faults"],
    ]
    for key in ("rival_crash", "unmodelled", "replay", "recording", "page"):
        if game.get(key):
            lines.append(f"{key.replace('_', ' ')}: {game[key]}")
    console().print("\n".join(lines), soft_wrap=True)


def _times(times_ms: dict[str, float]) -> str:
    return ", ".join(f"{name} {ms:.2f}" for name, ms in times_ms.items()) or "unknown"


def _build_lines(steps: list[dict[str, Any]]) -> list[str]:
    """How far the build got, and each step that went wrong."""
    counts = Counter(step["state"] for step in steps)
    total = ", ".join(f"{count} {state}" for state, count in counts.items())
    return [f"build steps: {total}"] * bool(steps) + [
        "{state} at frame {frame}: {step}".format(**step)
        + f" ({step['reason']})" * bool(step["reason"])
        for step in steps
        if step["state"] in ("blocked", "skipped")
    ]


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
