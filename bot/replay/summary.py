"""A game as a screen or two of text."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from bot.replay.names import FRAME_MS, clock, printable, type_name
from bot.replay.recording import Recording
from bot.replay.sides import Side, teams
from bot.replay.story import SAMPLE_FRAMES, Battle, Death, Forces, Sample, Story
from bot.rules import units
from bot.runtime.trace import Note

WIDTH = 120
TABLE_FRAMES = 84 * SAMPLE_FRAMES
MAX_BATTLES = 20
MAX_NOTES = {
    "strategy": 12,
    "posture": 12,
    "intel": 20,
    "loss": 6,
    "error": 8,
    "slow": 3,
    "dropped": 4,
}
SHORTEST_BLOCK_FRAMES = 72
_ROUTINE = {"pylon": 3, "supply_depot": 3}
"""The build order leaves out all but the first few of these."""


def tell(recording: Recording) -> Story:
    story = Story(recording.game)
    for frame in recording.frames():
        story.add(frame, is_last=frame.number == recording.frame_count - 1)
    return story


def headline(recording: Recording) -> str:
    game, frames = recording.game, recording.frame_count
    players = [[game.players[player] for player in team] for team in teams(game)]
    ours, theirs = (", ".join(f"{n} ({race.name.title()})" for n, race in team) for team in players)
    ending = f"{recording.result or 'cut off'} after {frames} frames ({clock(frames)})"
    return printable(f"{ours} against {theirs} on {game.map.name}: {ending}")


def summary_text(recording: Recording, story: Story) -> str:
    sightings = (f"{frame} {name}" for name, frame in story.sightings.items())
    lines = [
        headline(recording),
        *_paragraph("Build order (supply name @frame)", _build_order(story)),
        *_paragraph("First seen (frame)", sightings),
        *_table(story),
        *_battles(story),
        *_paragraph("Lost", tally(d for d in story.deaths if d.side == Side.OURS)),
        *_paragraph("Killed", tally(d for d in story.deaths if d.side == Side.THEIRS)),
        *_paragraph("Idle production", _idleness(story)),
        *_paragraph("Supply blocks (frames)", _supply_blocks(story)),
        *_paragraph("Frame time", _frame_time(story)),
        *_notes(story),
    ]
    return "\n".join(lines)


def summary_plain(recording: Recording, story: Story) -> dict[str, Any]:
    return {
        "result": recording.result,
        "frames": recording.frame_count,
        "map": recording.game.map.name,
        "build_order": [started._asdict() for started in story.build_order],
        "first_seen": story.sightings,
        "battles": [asdict(battle) for battle in story.battles],
        "lost": Counter(type_name(d.type) for d in story.deaths if d.side == Side.OURS),
        "killed": Counter(type_name(d.type) for d in story.deaths if d.side == Side.THEIRS),
        "idle_production": {name: asdict(frames) for name, frames in story.idleness.items()},
        "supply_blocks": story.supply_blocks,
    }


def note_line(note: Note) -> str:
    place = f" at {note.at_px[0]},{note.at_px[1]}" if note.at_px else ""
    return printable(f"{note.kind}: {note.text}{place}")


def battle_line(battle: Battle) -> str:
    """Values are minerals plus gas. The notes predict what is left; this gives what is lost."""
    ours, theirs, ours_left, theirs_left, lost, killed = (
        round(battle.figures.get(name, 0))
        for name in ("ours", "theirs", "predicted_ours", "predicted_theirs", "lost", "killed")
    )
    actual = "unfinished" if battle.end_frame is None else f"actual -{lost}/-{killed}"
    return f"{ours} v {theirs}, predicted -{ours - ours_left}/-{theirs - theirs_left}, {actual}"


def _paragraph(title: str, items: Iterable[str]) -> list[str]:
    unbroken = (item.replace(" ", "\0") for item in items)
    text = f"{title}: {', '.join(unbroken) or 'none'}"
    return [line.replace("\0", " ") for line in textwrap.wrap(text, WIDTH, subsequent_indent="  ")]


def _build_order(story: Story) -> Iterator[str]:
    built: Counter[str] = Counter()
    for frame, supply, name in story.build_order:
        built[name] += 1
        if built[name] <= _ROUTINE.get(name, built[name]):
            yield f"{supply} {name} @{frame}"


def _table(story: Story) -> Iterator[str]:
    yield ""
    yield " frame  time  supply  min/gas   lost/killed | our workers, bases, army | theirs as seen"
    since = -1
    for sample in story.samples:
        if (sample.frame and sample.frame % TABLE_FRAMES == 0) or sample is story.samples[-1]:
            yield _row(sample, [d for d in story.deaths if since < d.frame <= sample.frame])
            since = sample.frame
    yield ""


def _row(sample: Sample, deaths: list[Death]) -> str:
    stock = sample.stock
    lost, killed = (
        sum(int(units.VALUE[death.type]) for death in deaths if death.side == side)
        for side in (Side.OURS, Side.THEIRS)
    )
    return (
        f"{sample.frame:6} {clock(sample.frame):>5} {(stock.supply_used + 1) // 2:3}/"
        f"{stock.supply_total // 2:<3} {stock.minerals:4}/{stock.gas:<4} {lost:6}/{killed:<6}"
        f" | {_forces(sample.ours)} | {_forces(sample.theirs)}"
    )


def _forces(forces: Forces) -> str:
    army = ", ".join(f"{count} {name}" for name, count in forces.army.items())
    return f"{forces.workers:2}w {forces.bases}b" + (
        f" {forces.army_value}: {army}" if army else ""
    )


def _battles(story: Story) -> Iterator[str]:
    def stakes(battle: Battle) -> float:
        unfinished = min(battle.figures.get("ours", 0), battle.figures.get("theirs", 0))
        return float(battle.figures.get("lost", unfinished) + battle.figures.get("killed", 0))

    costly = sorted(filter(stakes, story.battles), key=stakes, reverse=True)[:MAX_BATTLES]
    yield f"Battles ({len(costly)} costliest of {len(story.battles)}; values are ours/theirs):"
    for battle in sorted(costly, key=lambda battle: battle.frame):
        place = f"at {battle.at_px[0]},{battle.at_px[1]}" if battle.at_px else ""
        span = f"{battle.frame:6}-{battle.end_frame or '':<6}"
        yield f"{span} {place:12} {battle_line(battle)}  {printable(battle.text)}"


def tally(deaths: Iterable[Death]) -> Iterator[str]:
    for kind, count in Counter(death.type for death in deaths).most_common():
        yield f"{count} {type_name(kind)}"


def _idleness(story: Story) -> Iterator[str]:
    for name, frames in story.idleness.items():
        idle, could_pay = (
            part / max(frames.standing, 1) for part in (frames.idle, frames.could_pay)
        )
        yield f"{name} {idle:.0%} ({could_pay:.0%} with money and supply)"


def _supply_blocks(story: Story) -> Iterator[str]:
    if story.supply_blocks:
        frames = sum(end - start for start, end in story.supply_blocks)
        yield f"{frames * FRAME_MS // 1000} s in all"
    for start, end in story.supply_blocks:
        if end - start >= SHORTEST_BLOCK_FRAMES:
            yield f"{start}-{end}"


def _frame_time(story: Story) -> Iterator[str]:
    if story.stage_ms:
        times = np.array(story.frame_ms)
        yield f"mean {times.mean():.2f} ms"
        yield f"worst {times.max():.1f} ms at {times.argmax()}"
    for stage, total_ms in story.stage_ms.most_common():
        yield f"{printable(stage)} {total_ms / len(story.frame_ms):.2f}"


def _notes(story: Story) -> Iterator[str]:
    """The first few of each kind, with repeats counted."""
    repeats = Counter((note.kind, note.text) for note in story.notes)
    room = dict(MAX_NOTES)
    for note in story.notes:
        if note.kind in room and (count := repeats.pop((note.kind, note.text), 0)):
            room[note.kind] -= 1
            if room[note.kind] >= 0:
                times = f" (x{count})" if count > 1 else ""
                yield f"{note.frame:6} {note_line(note)[: 2 * WIDTH]}{times}"
    if more := [f"{-left} {kind}" for kind, left in room.items() if left < 0]:
        yield f"and {', '.join(more)} notes more: see --notes"
