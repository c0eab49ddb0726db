"""One game of an installed entry, run as its venue would run it and watched from outside."""

import json
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from bot.bridge.client import Client
from bot.bridge.codes import GameCommand
from bot.bridge.observation import Observation
from bot.bridge.transport import Transport
from bot.matches import timing
from bot.matches.referee import Referee, Score
from bot.matches.session import MINERAL_CHECK_FRAMES, Report
from bot.rules import units
from bot.tournament import archives, windows
from bot.tournament.entry import REPORT_NAME
from bot.tournament.installing import Installed
from bot.tournament.relay import Relay
from bot.tournament.venues import MB, VENUES

_RESULTS = {True: "win", False: "loss", None: "draw"}


@dataclass
class Rehearsal:
    report: Report
    """Times and the result are as seen from outside; errors are by the entry's own account."""
    connected_seconds: float = 0.0
    ready_seconds: float = 0.0
    commands: int = 0
    minerals_mined: int = 0
    buildings_begun: int = 0
    kernels_compiled: int = 0
    has_reported: bool = False
    has_learnt: bool = False
    stray_files: list[str] = field(default_factory=list)
    peak_rss_mb: float = 0.0
    installed_mb: float = 0.0
    """`AI/`, `read/` and `write/` together, after the game."""

    def figures(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "report"}


def rehearse(
    entry: Installed,
    server: Transport,
    memory_file: Path,
    cache: Path,
    last_frame: int,
    referee: Referee | None = None,
    pulse: Callable[[int], None] = lambda frame: None,
) -> Rehearsal:
    """Play the server's next match, and leave its closing frame in hand. Raises `EntryGone`.

    After `last_frame` or a breach the game is left, as a tournament module leaves it.
    """
    system = windows.Windows(windows.bitness(entry.python), cache)
    stamps, seen = entry.stamps(), Rehearsal(Report("", "", 0))
    with closing(Relay(server, memory_file, entry, system)) as relay:
        started = time.monotonic()
        seen.connected_seconds = round(relay.start(), 2)
        _play(entry, relay, seen, last_frame, referee, pulse, started)
    seen.peak_rss_mb = round(relay.peak_bytes / 2**20, 1)
    seen.stray_files = entry.strays(stamps)
    seen.installed_mb = round(archives.size_of(entry.data) / MB, 2)
    _read_its_account(entry.data / "write", seen)
    return seen


def _play(
    entry: Installed,
    relay: Relay,
    seen: Rehearsal,
    last_frame: int,
    referee: Referee | None,
    pulse: Callable[[int], None],
    started: float,
) -> None:
    client, report = Client(relay), seen.report
    match = client.next_match()
    game, score, wall_ms, cpu_ms = match.game, Score(match.game), [], []
    report.opponent, report.map = game.enemy.name, game.map.name
    report.bot, report.race = entry.manifest.name, game.players[game.me].race.name.lower()
    if level := VENUES[entry.manifest.venue].optimiser_level:
        client.writer.game_command(GameCommand.SET_COMMAND_OPTIMIZER_LEVEL, level)
    first, is_leaving = None, False
    for now in match.frames():
        relay.show()
        if is_leaving:
            continue
        report.frames = frame = now.frame
        score.watch(now)
        first = first or (now.stock.gathered_minerals, _buildings(now, game.me))
        seen.commands += client.memory.number("unitCommandCount")
        seen.minerals_mined = now.stock.gathered_minerals - first[0]
        seen.buildings_begun = max(seen.buildings_begun, _buildings(now, game.me) - first[1])
        if frame >= timing.FIRST_TIMED_FRAME:
            wall_ms.append(relay.wall_ms)
            cpu_ms.append(relay.cpu_ms)
        if frame == 0:
            seen.ready_seconds = round(time.monotonic() - started, 2)
            report.breaches += referee.late_start(seen.ready_seconds) if referee else []
        if frame in MINERAL_CHECK_FRAMES:
            report.minerals_gathered[str(frame)] = now.stock.gathered_minerals
        if referee:
            report.breaches += referee.breaches(frame, relay.wall_ms, relay.cpu_ms, score)
        if is_leaving := bool(report.breaches) or frame >= last_frame:
            client.writer.game_command(GameCommand.LEAVE_GAME)
        pulse(frame)
    relay.show()  # it learns on the closing frame
    won = (
        referee.verdict(score) if referee and report.breaches else None if is_leaving else match.won
    )
    report.result = _RESULTS[won]
    report.frame_ms, report.frame_cpu_ms = timing.summarize(wall_ms), timing.summarize(cpu_ms)


def _buildings(now: Observation, player: int) -> int:
    rows = now.units
    return int(np.count_nonzero(units.IS_BUILDING[rows["type"]] & (rows["player"] == player)))


def _read_its_account(write: Path, seen: Rehearsal) -> None:
    report = seen.report
    try:
        account = json.loads((write / REPORT_NAME).read_bytes())
        for name in ("seed", "errors", "faults", "lesson", "build", "stalls"):
            setattr(report, name, account[name])
        seen.kernels_compiled, seen.has_reported = account["kernels_compiled"], True
    except (OSError, ValueError, LookupError):
        log = write / "praetor.log"
        words = windows.last_error(log.read_text("utf-8", "replace")) if log.is_file() else ""
        report.errors, report.faults = 1, [f"it did not play: {words or 'its log is empty'}"]
    seen.has_learnt = any(write.glob("opponent-*.json"))
