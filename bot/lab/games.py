"""One game as a job for a worker, and its result as a row of plain data."""

from dataclasses import dataclass, replace
from pathlib import Path

from bot.lab.adjudication import Adjudicator
from bot.lab.files import Files, Row, read_files, write_files
from bot.lab.workers import KEPT, Result, show_life
from bot.matches.fixture import Fixture, Outcome, check
from bot.matches.game import play_game
from bot.matches.players import Own
from bot.replay.recorder import Recorder
from bot.runtime.folders import Folders

_REPORTED = ("frames", "errors", "frame_ms", "frame_cpu_ms", "minerals_gathered", "breaches")
_SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}


@dataclass
class Played:
    outcome: Outcome
    written: list[Files]
    """What each seat left in its `write` folder, but for logs."""
    adjudicated: bool = False


@dataclass(frozen=True)
class GameJob:
    fixture: Fixture
    learning: tuple[Files, Files] = ({}, {})
    """What each seat finds in its `read` folder."""
    records: bool = True
    adjudicates: bool = False

    def prepare(self) -> None:
        check(self.fixture)

    def run(self, scratch: Path) -> Played:
        homes = [scratch / "first", scratch / "second"]
        for home, files in zip(homes, self.learning, strict=True):
            write_files(home / "read", files)
            write_files(home / "write", {})
        kept = scratch / KEPT
        folders = replace(Folders.local(), replays=kept)
        watchers = [Recorder(kept / "game.rec")] if self.records else []
        judge = Adjudicator() if self.adjudicates else None
        outcome = play_game(
            self.fixture, folders, watchers, kept / "game.rep", homes, judge, show_life
        )
        written = [read_files(home / "write") for home in homes]
        for files in written:
            for log in ("praetor.log", "praetor.old.log"):
                files.pop(log, None)
        return Played(outcome, written, bool(judge and judge.has_decided))


def to_row(fixture: Fixture, result: Result) -> Row:
    """`result` is the first seat's. `crashed` says whose fault a crash was, and `culprit` who."""
    played: Played | None = result.value
    report = vars(played.outcome.report) if played else {}
    crashed, reason, culprit = result.crashed, result.reason, None
    if crashed == "praetor":
        culprit = next((one.name for one in fixture.players if isinstance(one, Own)), None)
        crashed = crashed if culprit else "engine"
    for index, seat in enumerate(played.outcome.seats if played else ()):
        if seat.failure:
            crashed, reason, culprit = "rival" if index else "praetor", seat.failure, seat.name
    return {
        "player": fixture.players[0].name,
        "opponent": fixture.players[1].name,
        "seed": fixture.seed,
        "result": "crash" if crashed else report["result"],
        "crashed": crashed,
        "culprit": culprit,
        "reason": reason,
        "adjudicated": bool(played and played.adjudicated),
        "opening": report.get("lesson", {}).get("opening"),
        **{key: report.get(key) for key in _REPORTED},
        "faults": report.get("faults", []),
        "seats": [seat.to_plain() for seat in played.outcome.seats] if played else [],
    }


def score(row: Row, name: str) -> float | None:
    """1 for a win, a half for a draw, and 0 for a loss or its own crash. None for another's."""
    if row["result"] == "crash":
        return 0.0 if row.get("culprit") == name else None
    return _SCORES[row["result"]] if row["player"] == name else 1 - _SCORES[row["result"]]
