"""Each player's results: against each other player, and in all."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from bot.lab.files import Row
from bot.lab.games import score
from bot.lab.ladder.ratings import rate
from bot.matches.hindsight import NEVER_MINED

_COUNTED = {1: "wins", 0: "losses", 0.5: "draws"}


def crosstable(rows: Sequence[Row], names: Sequence[str]) -> dict[str, dict[str, dict[str, int]]]:
    table: dict[str, dict[str, dict[str, int]]] = {name: {} for name in names}
    for name in names:
        for other in names:
            if met := [row for row in rows if {row["player"], row["opponent"]} == {name, other}]:
                table[name][other] = _record(met, name)
    return table


def players(rows: Sequence[Row], names: Sequence[str]) -> list[dict[str, Any]]:
    """The best first. Only games that were played out count towards a rating."""
    played_out = (row for row in rows if row["result"] != "crash")
    ratings = rate([(r["player"], r["opponent"], score(r, r["player"]) or 0) for r in played_out])
    lines = []
    for name in names:
        own = [row for row in rows if name in (row["player"], row["opponent"])]
        seats = [(row.get("frames") or 0, _seat(row, name)) for row in own]
        idle = sum(row.get("culprit") == name and row.get("reason") == NEVER_MINED for row in own)
        races = {seat.get("race") for _, seat in seats} - {None}
        rating, *interval = ratings.get(name, [None])
        lines.append(
            {
                "name": name,
                "race": "random" if len(races) > 1 else next(iter(races), None),
                **_record(own, name),
                "rating": rating,
                "rating_interval": interval or None,
                "cpu_ms": {key: _cpu_ms(seats, key) for key in ("mean", "p99")},
                "flagged": f"never mined in {idle} of {len(own)} games" if idle else None,
            }
        )
    return sorted(lines, key=lambda line: (line["rating"] is None, -(line["rating"] or 0)))


def _record(rows: Sequence[Row], name: str) -> dict[str, int]:
    """`crashes` are its own, and `void` the games that were lost to another's."""
    counts: Counter[str] = Counter()
    for row in rows:
        if row["result"] == "crash":
            counts["crashes" if row.get("culprit") == name else "void"] += 1
        else:
            counts[_COUNTED[score(row, name) or 0]] += 1
    return {key: counts[key] for key in (*_COUNTED.values(), "crashes", "void")}


def _seat(row: Row, name: str) -> dict[str, Any]:
    alone = {"cpu_ms": row.get("frame_cpu_ms")} if row["player"] == name else {}
    return next((seat for seat in row.get("seats") or () if seat.get("name") == name), alone)


def _cpu_ms(seats: Sequence[tuple[int, dict[str, Any]]], key: str) -> float | None:
    """The mean of the games' figures, weighted by their frames."""
    known = [(frames, (seat.get("cpu_ms") or {}).get(key)) for frames, seat in seats]
    times = [(frames, ms) for frames, ms in known if frames and ms is not None]
    total = sum(frames for frames, _ in times)
    return round(sum(frames * ms for frames, ms in times) / total, 3) if total else None
