"""One game from start to finish, on either engine."""

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bot.agent import check_settings
from bot.bridge.observation import Game
from bot.bridge.transport import Transport
from bot.matches.installation import find_openbw
from bot.matches.maps import load_map, scenario_file
from bot.matches.mirror import Mirror
from bot.matches.openbw import Guest, open_table
from bot.matches.referee import GAME_FRAMES, LIMITS, Referee
from bot.matches.rivals import Rival, read_rival
from bot.matches.scripted import rush
from bot.matches.session import Report, Session, Watcher
from bot.runtime.budget import Budget, ClockBudget
from bot.runtime.documents import fold
from bot.runtime.errors import InputError, unknown_name
from bot.runtime.folders import Folders
from bot.runtime.settings import Settings

OPENBW = "openbw"
IDLE, SELF, WORKER_RUSH = "idle", "self", "worker_rush"
NO_LEARNING = "strategy.learn=false"


@dataclass(frozen=True)
class Fixture:
    """A game to be played. `map` and `opponent` are as the user gives them."""

    engine: str
    map: str
    opponent: str
    settings: Settings
    seed: int = 0
    frames: int = GAME_FRAMES
    other_settings: Settings | None = None
    """What `self` plays with, if not `settings`."""
    venue: str | None = None
    by_cpu: bool = False
    """Whether the venue's referee counts our CPU time rather than wall time."""


@dataclass
class Outcome:
    report: Report
    game: Game
    extras: dict[str, Any]
    """What only one engine reports."""


def check(fixture: Fixture) -> Fixture:
    """Raise `InputError` for what would keep the game from starting.

    What comes back has the engine's defaults for an empty map or opponent, and names its opponent
    exactly: in lower case, or by an absolute path. The engine's kernels are imported, to be warmed.
    """
    for settings in filter(None, (fixture.settings, fixture.other_settings)):
        check_settings(settings)
    return _check_for_openbw(fixture) if fixture.engine == OPENBW else _check_for_arena(fixture)


def _check_for_openbw(fixture: Fixture) -> Fixture:
    find_openbw(fixture.settings.openbw)
    scenario_file(fixture.map)
    opponent = fixture.opponent or IDLE
    if fold(opponent) in (IDLE, SELF, WORKER_RUSH):
        return replace(fixture, opponent=fold(opponent))
    if not os.path.isdir(opponent):  # noqa: PTH112, as a Path raises on a name that is too long
        raise InputError(
            f"unknown opponent {opponent!r}: OpenBW plays idle, self, worker_rush or a bot folder"
        )
    read_rival(Path(opponent))
    return replace(fixture, opponent=str(Path(opponent).resolve()))


def _check_for_arena(fixture: Fixture) -> Fixture:
    from bot.arena import DEFAULT_MAP, DEFAULT_PARTNER, PARTNERS

    map_name, opponent = fixture.map or DEFAULT_MAP, fold(fixture.opponent or DEFAULT_PARTNER)
    if opponent not in (*PARTNERS, SELF):
        if os.path.isdir(fixture.opponent):  # noqa: PTH112
            raise InputError(f"{fixture.opponent}: a bot folder plays only with --engine openbw")
        raise InputError(unknown_name("opponent", fixture.opponent, (*PARTNERS, SELF)))
    if len(load_map(map_name, fixture.settings).start_tiles) < 2:
        raise InputError(f"{map_name}: a game needs a map with two start locations")
    return replace(fixture, map=map_name, opponent=opponent)


def opponent_name(opponent: str) -> str:
    """Of a checked fixture's opponent."""
    return read_rival(Path(opponent)).name if Path(opponent).is_absolute() else opponent


def play_game(
    fixture: Fixture,
    folders: Folders,
    watchers: Sequence[Watcher] = (),
    replay: Path | None = None,
    rival_files: Path | None = None,
) -> Outcome:
    """Play a checked fixture with warm kernels. `replay` and `rival_files` are for OpenBW."""
    if fixture.engine == OPENBW:
        return _on_openbw(fixture, folders, watchers, replay, rival_files)
    return _in_arena(fixture, folders, watchers)


def _in_arena(fixture: Fixture, folders: Folders, watchers: Sequence[Watcher]) -> Outcome:
    from bot.arena import Arena

    other = _other_side(fixture)
    mirror = Mirror(other.settings, other.seed, folders) if fixture.opponent == SELF else None
    arena = Arena(load_map(fixture.map, fixture.settings), fixture.opponent, fixture.seed, mirror)
    outcome = _play(fixture, arena.transport(), folders, Budget(), watchers)
    outcome.extras["unmodelled"] = dict(arena.unmodelled)
    return outcome


def _on_openbw(
    fixture: Fixture,
    folders: Folders,
    watchers: Sequence[Watcher],
    replay: Path | None,
    rival_files: Path | None,
) -> Outcome:
    def play(side: Fixture, transport: Transport, watchers: Sequence[Watcher] = ()) -> Outcome:
        # By CPU time, so that a busy machine slows the game down and leaves its quality alone.
        budget = ClockBudget(side.settings.runtime.frame_budget_ms, time.thread_time)
        return _play(side, transport, folders, budget, watchers)

    other: Rival | Guest | None = None
    if fixture.opponent == SELF:
        other = Guest(SELF, "protoss", lambda transport: play(_other_side(fixture), transport))
    elif fixture.opponent == WORKER_RUSH:
        other = Guest(WORKER_RUSH, rush.RACE, rush.play_worker_rush)
    elif fixture.opponent != IDLE:
        other = read_rival(Path(fixture.opponent))
    installation, map_file = find_openbw(fixture.settings.openbw), scenario_file(fixture.map)
    with open_table(installation, map_file, other, rival_files=rival_files) as table:
        outcome = play(fixture, table.transport, watchers)
        table.finish(replay)
        failure = table.rival_failure() if outcome.report.result == "win" else None
    outcome.report.opponent = other.name if other else IDLE
    outcome.extras["replay"] = str(replay) if replay and replay.exists() else None
    if failure:
        outcome.report.result = "draw"
        outcome.extras["rival_crash"] = failure
    return outcome


def _play(
    fixture: Fixture,
    transport: Transport,
    folders: Folders,
    budget: Budget,
    watchers: Sequence[Watcher],
) -> Outcome:
    session = Session(transport, fixture.settings, folders)
    match = session.client.next_match()
    referee = Referee(LIMITS[fixture.venue], fixture.by_cpu) if fixture.venue else None
    report = session.play(match, fixture.seed, budget, watchers, fixture.frames, referee)
    return Outcome(report, match.game, {})


def _other_side(fixture: Fixture) -> Fixture:
    """Our bot as the opponent: it has a seed of its own, and learns nothing."""
    settings = fixture.other_settings or fixture.settings
    settings = replace(settings, strategy=replace(settings.strategy, learn=False))
    return replace(fixture, settings=settings, seed=fixture.seed + 1, venue=None)
