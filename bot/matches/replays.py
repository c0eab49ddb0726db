"""Watches `.rep` replays, which a BWAPI server plays and the bot takes no part in."""

import time
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bot.bridge.client import Client, Match
from bot.bridge.transport import ServerGone
from bot.matches import timing
from bot.matches.installation import find_openbw
from bot.matches.openbw import open_table
from bot.matches.session import Report
from bot.replay.census import teams
from bot.replay.recorder import Recorder, check_writable
from bot.replay.spectator import Spectator
from bot.runtime.errors import InputError
from bot.runtime.settings import Settings

MAX_REPLAY_BYTES = 32 * 1024 * 1024


def watch(client: Client, match: Match, watchers: Sequence[Any]) -> Report:
    """Follow a replay to its end. The watchers are started with a `Spectator` as their agent."""
    spectator, times_ms = Spectator(match.game), []
    others = ", ".join(match.game.players[player].name for player in teams(match.game)[1])
    report = Report(others, match.game.map.name, seed=0, result="crash")
    for watcher in watchers:
        watcher.start(spectator, client)
    try:
        for observation in match.frames():
            report.frames, started = observation.frame, time.thread_time()
            for watcher in watchers:
                watcher.before_frame(observation)
            spectator.step(observation)
            for watcher in watchers:
                watcher.after_frame(observation, [], 0.0)
            times_ms.append((time.thread_time() - started) * 1000)
        report.result = "watched"
    finally:
        report.frame_ms = report.frame_cpu_ms = timing.summarize(
            times_ms[timing.FIRST_TIMED_FRAME :]
        )
        for watcher in watchers:
            watcher.end(report)
    return report


def record_replay(replay: Path, settings: Settings, folder: Path) -> Path:
    """A recording of a replay, which OpenBW plays unless `folder` has it from an earlier call."""
    try:
        with replay.open("rb") as file:
            content = file.read(MAX_REPLAY_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {replay}: {error.strerror}") from None
    if len(content) > MAX_REPLAY_BYTES:
        raise InputError(f"{replay} is over the limit of {MAX_REPLAY_BYTES >> 20} MB for a replay")
    path = folder / f"{replay.stem}-{zlib.crc32(content):08x}.rec"
    if not path.exists():
        unfinished = path.with_suffix(".part")
        check_writable(unfinished)
        try:
            with open_table(find_openbw(settings.openbw), replay) as table:
                client = Client(table.transport)
                watch(client, client.next_match(), [Recorder(unfinished)])
                table.finish()
        except ServerGone as error:
            raise InputError(f"OpenBW could not play {replay} as a replay: {error}") from None
        unfinished.replace(path)
    return path
