"""A ladder's folder: its conditions, a row for each finished game, and what was learnt and kept."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from bot.agent import brief, debrief
from bot.lab.files import Files, Row, holding, read_files, read_json, write_files, write_json
from bot.lab.games import GameJob, Played, to_row
from bot.lab.ladder.conditions import Conditions, conditions_of, differences, fingerprint
from bot.lab.ladder.plan import COMPARISON, GAUNTLET, Pairing, Plan, slug
from bot.lab.ladder.rows import CONDITIONS, VERSION, Games, read_conditions
from bot.lab.runner import Runner
from bot.lab.workers import Result
from bot.matches.players import Own, Rival
from bot.runtime.errors import InputError
from bot.runtime.folders import Folders

_KINDS = {".rec": "recording", ".rep": "replay", ".log": "log"}


class Store:
    """In a comparison nobody learns, and only `keep_all` has games recorded."""

    def __init__(self, folder: Path, plan: Plan, keep_all: bool, adjudicates: bool) -> None:
        self.folder, self.plan = folder, plan
        self._keep_all, self._adjudicates = keep_all, adjudicates
        self.conditions = self._agree(conditions_of(plan, adjudicates))
        self.games = Games(folder, self.conditions)

    def play(self, runner: Runner) -> Iterator[Row]:
        """The plan's unplayed games, as they end. Each starts from the latest learning files."""
        unplayed = (one for one in self.plan.pairings() if one.key not in self.games.by_key)
        for pairing, result in runner.results((one, self.job(one)) for one in unplayed):
            yield self.add(pairing, result)

    def rows(self) -> list[Row]:
        """Those of the plan's games that have been played."""
        known = self.games.by_key
        return [known[one.key] for one in self.plan.pairings() if one.key in known]

    def job(self, pairing: Pairing) -> GameJob:
        found: list[Files] = []
        for player, folder in zip(pairing.fixture.players, self._homes(pairing), strict=True):
            initial = read_files(player.read) if isinstance(player, Rival) and player.read else {}
            found.append({**initial, **read_files(folder)})
        records = self._keep_all or self.plan.kind != COMPARISON
        return GameJob(pairing.fixture, (found[0], found[1]), records, self._adjudicates)

    def add(self, pairing: Pairing, result: Result) -> Row:
        row = {"game": pairing.number, "map": pairing.map_name, **to_row(pairing.fixture, result)}
        row |= dict.fromkeys(_KINDS.values())
        if self._keep_all or not _is_clean_win(pairing, row):
            kept = Path("games", f"{self._slug(pairing)}-{pairing.number}")
            write_files(self.folder / kept, result.kept)
            for name in result.kept:
                row[_KINDS[Path(name).suffix]] = (kept / name).as_posix()
        self.games.add(row)
        if result.value and self.plan.kind != COMPARISON:
            self._learn(pairing, result.value, bool(row["crashed"]))
        return row

    def _learn(self, pairing: Pairing, played: Played, crashed: bool) -> None:
        for index, home in enumerate(self._homes(pairing)):
            player, seat = pairing.fixture.players[index], played.outcome.seats[index]
            if isinstance(player, Rival) and played.written[index]:
                write_files(home, played.written[index])
            elif isinstance(player, Own) and seat.game and seat.report and not crashed:
                # Filed here rather than copied, so that games played side by side all count.
                folders = replace(Folders.local(), read=home, write=home)
                briefing = brief(
                    seat.game, player.settings, seat.report.seed, folders, player.bot_class()
                )
                debrief(seat.game, briefing, seat.report.lesson, folders)

    def _homes(self, pairing: Pairing) -> list[Path]:
        """Of each seat's learning files."""
        names = [slug(player.name) for player in pairing.fixture.players]
        folder = self.folder / "learning" / self._slug(pairing)
        return [folder / n for n in (("praetor", "rival") if self.plan.kind == GAUNTLET else names)]

    def _slug(self, pairing: Pairing) -> str:
        names = [slug(player.name) for player in pairing.fixture.players]
        return names[1] if self.plan.kind == GAUNTLET else "+".join(sorted(names))

    def _agree(self, wanted: Conditions) -> Conditions:
        path = self.folder / CONDITIONS
        if not path.exists():
            write_json(path, {"version": VERSION, **wanted})
        stored = read_conditions(self.folder)
        if changed := _differences(stored, wanted, path):
            raise InputError(f"{self.folder}: holds a ladder with other {' and '.join(changed)}")
        if "players" in stored and wanted["players"].keys() - stored["players"].keys():
            write_json(path, {**stored, "players": wanted["players"] | stored["players"]})
        return stored


@contextmanager
def open_store(
    folder: Path, plan: Plan, keep_all: bool = False, adjudicates: bool = False
) -> Iterator[Store]:
    with holding(folder, "ladder"):
        yield Store(folder, plan, keep_all, adjudicates)


def default_folder(parent: Path, plan: Plan, fresh: bool, adjudicates: bool = False) -> Path:
    """Where the same command last ran, if it was interrupted, and otherwise a new folder."""
    wanted = conditions_of(plan, adjudicates)
    prefix = "compare" if plan.kind == COMPARISON else "ladder"
    earlier = [] if fresh else parent.glob(f"{prefix}-*/{CONDITIONS}")
    for path in sorted(earlier, key=lambda path: -path.stat().st_mtime_ns):
        stored: Conditions = {}
        with suppress(InputError):  # another ladder's damage is not this one's concern
            stored = read_json(path)
        is_same = path.parent.name.startswith(f"{prefix}-{fingerprint(stored, plan)}-")
        if is_same and not _differences(stored, wanted, path):
            if not (path.parent / "results.json").exists():
                return path.parent
            break
    stem = f"{prefix}-{fingerprint(wanted, plan)}"
    return next(parent / f"{stem}-{n}" for n in count(1) if not (parent / f"{stem}-{n}").exists())


def _differences(stored: Conditions, wanted: Conditions, path: Path) -> list[str]:
    try:
        return differences(stored, wanted)
    except (LookupError, TypeError, AttributeError):
        raise InputError(f"{path}: not as a ladder writes it") from None


def _is_clean_win(pairing: Pairing, row: Row) -> bool:
    """For the seat that was recorded."""
    is_own = [isinstance(player, Own) for player in pairing.fixture.players]
    has_errors = row["errors"] or any(seat.get("errors") for seat in row["seats"])
    return any(is_own) and not has_errors and row["result"] == ("win" if is_own[0] else "loss")
