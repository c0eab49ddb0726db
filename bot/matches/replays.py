"""Watches `.rep` replays, which a BWAPI server plays and the bot takes no part in."""

import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bot.bridge.client import Client, Match
from bot.bridge.transport import ServerGone
from bot.matches import timing
from bot.matches.installation import find_openbw
from bot.matches.openbw import open_table
from bot.matches.session import Report
from bot.replay.files import written_whole
from bot.replay.recorder import Recorder
from bot.replay.recording import Recording
from bot.replay.sides import teams
from bot.replay.spectator import Spectator
from bot.replay.truth import Truth, truth_path, write_truth
from bot.runtime.errors import InputError
from bot.runtime.settings import Settings, load_settings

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
    path = folder / f"{replay.stem}-{zlib.crc32(_content(replay)):08x}.rec"
    if not path.exists():
        with written_whole(path) as unfinished, _playing(replay, settings) as client:
            watch(client, client.next_match(), [Recorder(unfinished)])
    return path


def read_truth(
    recording: Recording, replay: Path | None = None, settings: Settings | None = None
) -> Truth | None:
    """What both sides really had in a recorded game, or None if it has no `.rep`.

    The `.rep` is by default the one beside the recording. OpenBW plays it once, and the truth is
    kept beside the recording. Raises `InputError` without OpenBW, or for another game's replay.
    """
    if kept := Truth.beside(recording):
        return kept
    replay = replay or recording.path.with_suffix(".rep")
    if not (recording.game.enemies and replay.is_file()):
        return None
    _content(replay)
    with (
        written_whole(truth_path(recording)) as unfinished,
        _playing(replay, settings or load_settings()) as client,
    ):
        write_truth(unfinished, recording, client)
    return Truth.beside(recording)


def _content(replay: Path) -> bytes:
    try:
        with replay.open("rb") as file:
            content = file.read(MAX_REPLAY_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {replay}: {error.strerror}") from None
    if len(content) > MAX_REPLAY_BYTES:
        raise InputError(f"{replay} is over the limit of {MAX_REPLAY_BYTES >> 20} MB for a replay")
    return content


@contextmanager
def _playing(replay: Path, settings: Settings) -> Iterator[Client]:
    try:
        with open_table(find_openbw(settings.openbw), replay) as table:
            yield Client(table.transport)
    except ServerGone as error:
        raise InputError(f"OpenBW could not play {replay} as a replay: {error}") from None
