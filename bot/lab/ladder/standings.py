"""Win rates with their confidence intervals, as plain data."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from bot.lab.files import Row
from bot.lab.ladder.crosstable import crosstable, players
from bot.lab.ladder.plan import GAUNTLET
from bot.lab.ladder.rows import VERSION, Games, read_conditions
from bot.matches.players import DEFAULT_RACE, SELF

_Z_95 = 1.96
COLUMNS = ("", "won", "lost", "drawn", "crashed", "win rate", "95% interval", "errors")


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    if not games:
        return 0.0, 1.0
    centre = wins + _Z_95**2 / 2
    reach = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    low, high = ((centre + sign * reach) / (games + _Z_95**2) for sign in (-1, 1))
    return round(abs(low), 3), round(high, 3)


def tally(name: str, rows: Sequence[Row]) -> dict[str, Any]:
    """Draws and our own crashes count against the win rate. Other crashes are left out of it."""
    results = Counter(row["result"] for row in rows)
    counted = sum(row.get("crashed") in (None, "praetor") for row in rows)
    return {
        "name": name,
        "wins": results["win"],
        "losses": results["loss"],
        "draws": results["draw"],
        "crashes": results["crash"],
        "win_rate": round(results["win"] / counted, 3) if counted else None,
        "interval": wilson_interval(results["win"], counted),
        "errors": sum(row.get("errors") or 0 for row in rows),
        "breaches": sum(bool(row.get("breaches")) for row in rows),
    }


def standings(
    folder: Path, conditions: dict[str, Any], rows: Sequence[Row], names: Iterable[str] = ()
) -> dict[str, Any]:
    """All that is reported of a ladder. `names` are its players, of whom some may have no games."""
    is_gauntlet = conditions.get("kind", GAUNTLET) == GAUNTLET
    names = list(dict.fromkeys([*names, *(r[key] for r in rows for key in ("player", "opponent"))]))

    def split(key: str, values: Iterable[str]) -> list[dict[str, Any]]:
        if not is_gauntlet:
            return []
        return [tally(value, [row for row in rows if row.get(key) == value]) for value in values]

    summary = {
        "version": VERSION,
        "folder": str(folder),
        "round_robin": not is_gauntlet,
        "race": (conditions.get("player") or (None, DEFAULT_RACE))[1] if is_gauntlet else None,
        "opponents": split("opponent", names[1:]),
        "maps": split("map", sorted({row["map"] for row in rows})),
        "openings": split("opening", sorted({row.get("opening") or "" for row in rows} - {""})),
        "total": tally("all", rows) if is_gauntlet else None,
        "players": players(rows, names),
        "crosstable": crosstable(rows, names),
        "games": sorted(rows, key=lambda row: (row["player"], row["opponent"], row["game"])),
    }
    if conditions.get("versus"):
        summary["head_to_head"] = head_to_head([row for row in rows if row["opponent"] == SELF])
    return summary


def read_summary(folder: Path) -> dict[str, Any]:
    """The standings of any ladder's folder, finished or not. Nothing is written."""
    conditions = read_conditions(folder)
    return standings(folder, conditions, list(Games(folder, conditions).by_key.values()))


def head_to_head(rows: Sequence[Row]) -> dict[str, Any]:
    """Settings A against settings B, by the games that one of them won."""
    decided = tally("A", [row for row in rows if row["result"] in ("win", "loss")])
    low, high = decided["interval"]
    return {
        "a_wins": decided["wins"],
        "b_wins": decided["losses"],
        "interval": decided["interval"],
        "stronger": "A" if low > 0.5 else "B" if high < 0.5 else None,
    }


def verdict(duel: dict[str, Any]) -> str:
    finding = f"{duel['stronger']} is stronger" if duel["stronger"] else "too close to call"
    return f"Settings A won {duel['a_wins']} and settings B won {duel['b_wins']}: {finding}."


def cells(line: dict[str, Any]) -> list[str]:
    """A tally under `COLUMNS`."""
    counts = [str(line[key]) for key in ("name", "wins", "losses", "draws", "crashes")]
    rate = "-" if line["win_rate"] is None else f"{line['win_rate']:.0%}"
    return [*counts, rate, "{:.0%} to {:.0%}".format(*line["interval"]), str(line["errors"])]


def remarks(row: Row) -> str:
    crash = (
        [f"{row.get('culprit') or row['crashed']}: {row.get('reason')}"]
        if row.get("crashed")
        else []
    )
    return "; ".join([*crash, *(row.get("breaches") or []), *(row.get("faults") or [])[:1]])
