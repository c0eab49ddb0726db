"""Two players, on the same maps and seeds, until a sequential test can tell them apart."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from bot.lab.files import Row
from bot.lab.games import score
from bot.lab.ladder.plan import COMPARISON, Pairing, Plan, check_names
from bot.lab.ladder.store import Store
from bot.lab.runner import Runner
from bot.lab.sequential import UNDECIDED, SequentialTest
from bot.matches.fixture import Fixture
from bot.matches.players import Player


def plan_comparison(
    pattern: Fixture,
    players: Sequence[Player],
    rivals: Sequence[Player],
    maps: Sequence[str],
    games: int,
) -> Plan:
    """At most `games` games: of each player against each rival, or with none, between the two."""
    check_names([*players, *rivals], "players")
    pairs = [(player, rival) for rival in rivals for player in players] or [
        (players[0], players[1])
    ]
    return Plan(COMPARISON, pattern, pairs, maps, -(-games // len(pairs)))


class Comparison:
    """Results count in the order of the plan, since short games would otherwise come first."""

    def __init__(self, store: Store, names: Sequence[str], most_games: int) -> None:
        self._store, self._names = store, names
        size = 1 if len(store.plan.pairs) == 1 else 2
        pairings = store.plan.pairings()[: max(most_games - most_games % size, size)]
        self._trials = [pairings[at : at + size] for at in range(0, len(pairings), size)]
        self._counted = 0
        self.test = SequentialTest()
        self.most_games = len(pairings)
        self._count()

    def play(self, runner: Runner) -> Iterator[Row]:
        """The games that it takes, as they end."""
        store = self._store
        if self.test.verdict != UNDECIDED:
            return
        unplayed = (p for trial in self._trials for p in trial if p.key not in store.games.by_key)
        for pairing, result in runner.results((one, store.job(one)) for one in unplayed):
            yield store.add(pairing, result)
            self._count()
            if self.test.verdict != UNDECIDED:
                return

    def summary(self) -> dict[str, Any]:
        rows, leads, (first, second) = self._store.rows(), self.test.leads, self._names
        finding = f"{first} is {self.test.verdict} than {second}"
        if self.test.verdict == UNDECIDED:
            finding = f"It is undecided between {first} and {second}"
        lead = "its win rate less the other's is {:+.0%} to {:+.0%}".format(*self.test.interval)
        return {
            "text": f"{finding}, after {len(rows)} games: {lead} (95%).",
            "first": first,
            "second": second,
            "verdict": self.test.verdict,
            "games": len(rows),
            "lead": round(fmean(leads), 3) if leads else None,
            "interval": self.test.interval,
            "adjudicated": sum(bool(row.get("adjudicated")) for row in rows),
            "frames": sum(row.get("frames") or 0 for row in rows),
        }

    def _count(self) -> None:
        played = self._store.games.by_key
        for trial in self._trials[self._counted :]:
            if self.test.verdict != UNDECIDED or any(one.key not in played for one in trial):
                return
            self._counted += 1
            if (lead := self._lead(trial)) is not None:
                self.test.add(lead)

    def _lead(self, trial: list[Pairing]) -> float | None:
        """None if a crash that is neither player's fault has spoilt it."""
        rows = [self._store.games.by_key[pairing.key] for pairing in trial]
        first, second = score(rows[0], self._names[0]), score(rows[-1], self._names[1])
        if len(rows) == 1 and (first is None) != (second is None):  # one of the two crashed
            return 1.0 if first is None else -1.0
        return None if first is None or second is None else first - second
