"""Many games at once: those not won by likely first cause, with trades, idle producers and stalls.

It reads a ladder's standings as plain data, and adds what the kept recordings tell.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from bot.replay.container import is_recording
from bot.replay.digest import Digest, page_path
from bot.replay.names import clock, plural, printable, seconds
from bot.replay.recording import Recording
from bot.replay.summary import paragraph
from bot.rules import UnitType, units
from bot.runtime.errors import InputError

Row = dict[str, Any]
"""A ladder's row for one game, with its `digest`, `page`, `cause`, `turn` and `remarks` added."""

_CRASH, _TOO_SLOW, _UNKNOWN = "a crash", "over the time limit", "no recording to tell"
_TRADES_IN_TEXT = 8
_VALUES = {kind.name.lower(): int(units.VALUE[kind]) for kind in UnitType if kind < units.COUNT}


def loose_games(folder: Path) -> dict[str, Any]:
    """The recordings in a folder that is no ladder's, in the form of a ladder's standings."""
    found = sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".rec")
    names = [path.relative_to(folder).as_posix() for path in found if is_recording(path)]
    if not names:
        raise InputError(f"{folder} is not a ladder's folder, and holds no recording (.rec)")
    games = [{"game": number, "recording": name} for number, name in enumerate(names, 1)]
    return {"folder": str(folder), "games": games}


def review_series(
    standings: dict[str, Any],
    read: Callable[[Recording], Digest],
    progress: Callable[[int, int], None] = lambda *_: None,
) -> dict[str, Any]:
    """The standings with `causes` and `totals`. `read` gives the digest of each kept game."""
    games = []
    for done, row in enumerate(standings["games"]):
        progress(done, len(standings["games"]))
        games.append(_reviewed(Path(standings["folder"]), row, read))
    counts = Counter(game["cause"] for game in games if game["cause"])
    causes = [_group(cause, games) for cause, _ in counts.most_common()]
    totals = _totals(games)
    for game in games:
        del game["digest"]
    return {**standings, "games": games, "causes": causes, "totals": totals}


def series_text(series: dict[str, Any]) -> str:
    games = series["games"]
    results = Counter(game["result"] for game in games)
    score = ", ".join(f"{count} {result}" for result, count in results.most_common())
    lines = [f"{series['folder']}: {plural(len(games), 'game')}" + f" ({score})" * bool(games)]
    for group in series["causes"]:
        lines += ["", f"{group['cause'].capitalize()}: {plural(group['count'], 'game')}"]
        for game in (games[index] for index in group["games"]):
            lines += _game_lines(game)
        lines += [f"  {line}" for line in _totals_lines(group)]
    if series["totals"]["recorded"]:
        lines += ["", f"In all {plural(series['totals']['recorded'], 'recorded game')}:"]
        lines += [f"  {line}" for line in _totals_lines(series["totals"])]
    return "\n".join(lines)


def _reviewed(folder: Path, row: Row, read: Callable[[Recording], Digest]) -> Row:
    crash = f"{row.get('culprit') or row.get('crashed')}: {row.get('reason')}"
    remarks = [crash] * bool(row.get("crashed")) + list(row.get("breaches") or ())
    remarks += (row.get("faults") or [])[:1]
    digest: Digest = {}
    page = None
    if name := row.get("recording"):
        try:
            recording = Recording(_inside(folder, str(name)))
            digest = read(recording)
            if page_path(recording).is_file():
                page = Path(name).with_name(page_path(recording).name).as_posix()
        except InputError as error:  # one damaged recording must not hide the other games
            remarks.append(str(error))
    known = {key: digest.get(key) for key in ("opponent", "map", "frames", "opening", "stalls")}
    known |= {"player": digest.get("bot"), "result": digest.get("result") or "cut off"}
    game = known | {key: value for key, value in row.items() if value is not None}
    cause = digest.get("cause") if digest else None if game["result"] == "win" else _UNKNOWN
    cause = _CRASH if row.get("crashed") else _TOO_SLOW if row.get("breaches") else cause
    heaviest = max(digest.get("moments", ()), key=lambda moment: moment["weight"], default=None)
    turn = digest.get("cause_moment") or heaviest
    return game | {"digest": digest, "page": page, "cause": cause, "turn": turn, "remarks": remarks}


def _inside(folder: Path, name: str) -> Path:
    """A row may come from anywhere, and a page is written beside what it names."""
    if Path(name).is_absolute() or ".." in Path(name).parts:
        raise InputError(f"{name} is outside the ladder's folder")
    return folder / name


def _group(cause: str, games: Sequence[Row]) -> dict[str, Any]:
    indices = [index for index, game in enumerate(games) if game["cause"] == cause]
    members = [games[index] for index in indices]
    return {"cause": cause, "count": len(indices), "games": indices, **_totals(members)}


def _totals(games: Sequence[Row]) -> dict[str, Any]:
    digests = [game["digest"] for game in games if game["digest"]]
    idleness: dict[str, Counter[str]] = {}
    for digest in digests:
        for name, frames in digest["idle_production"].items():
            idleness.setdefault(name, Counter()).update(frames)
    blocked = sum(end - start for digest in digests for start, end in digest["supply_blocks"])
    stalls = Counter(str(stall.get("what")) for game in games for stall in game["stalls"] or ())
    return {
        "recorded": len(digests),
        "lost": _trades(digests, "lost"),
        "killed": _trades(digests, "killed"),
        "idle_production": {
            name: {k: round(frames[k] / frames["standing"], 3) for k in ("idle", "could_pay")}
            for name, frames in idleness.items()
            if frames["standing"]
        },
        "supply_blocked_seconds": seconds(blocked),
        "stalls": dict(stalls.most_common()),
    }


def _trades(digests: Sequence[Digest], key: str) -> list[dict[str, Any]]:
    counts = sum((Counter(digest[key]) for digest in digests), Counter[str]())
    lines = [{"type": t, "count": n, "value": n * _VALUES.get(t, 0)} for t, n in counts.items()]
    return sorted(lines, key=lambda line: line["value"], reverse=True)


def _game_lines(game: Row) -> Iterator[str]:
    sides = " against ".join(filter(None, (game["player"], game["opponent"])))
    length = f" after {clock(game['frames'])}" if game["frames"] else ""
    file = f"  {game['recording']}" if game.get("recording") else ""
    yield "  " + printable(f"{sides} on {game['map']}: {game['result']}{length}{file}")
    if turn := game["turn"]:
        when = f"{clock(turn['frame'])} (frame {turn['frame']})"
        yield "    " + printable(f"{when} {turn['title']}: {turn['detail']}")
    yield from (f"    {printable(remark)}" for remark in game["remarks"])


def _totals_lines(totals: dict[str, Any]) -> Iterator[str]:
    if totals["recorded"]:
        for key in ("lost", "killed"):
            title = f"{key.title()} {sum(line['value'] for line in totals[key]):,}"
            lines = totals[key][:_TRADES_IN_TEXT]
            yield from paragraph(title, ("{count} {type} ({value:,})".format(**n) for n in lines))
        idle = "{} {idle:.0%} ({could_pay:.0%} with money and supply)"
        shares = totals["idle_production"].items()
        yield from paragraph("Idle production", (idle.format(n, **share) for n, share in shares))
        yield f"Supply blocked: {totals['supply_blocked_seconds'] // totals['recorded']} s a game"
    stalls = (f"{count} {printable(what)}" for what, count in totals["stalls"].items())
    yield from paragraph("Stalls", stalls)
