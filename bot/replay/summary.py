"""A game as a screen or two of text."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator

from bot.replay.battles import ranked
from bot.replay.deaths import Death, listed, tally
from bot.replay.names import clock, printable, seconds
from bot.replay.review import Review
from bot.replay.sides import Side
from bot.replay.story import SAMPLE_FRAMES, Forces, Sample, Story
from bot.runtime.trace import Note

WIDTH = 120
TABLE_FRAMES = 84 * SAMPLE_FRAMES
MAX_BATTLES = 12
MAX_NOTES = {"strategy": 12, "posture": 12, "intel": 20, "error": 8, "warning": 4, "dropped": 4}
SHORTEST_BLOCK_FRAMES = 72
_ROUTINE = {"pylon": 3, "supply_depot": 3}
"""A build order leaves out all but the first few of these."""


def summary_text(review: Review) -> str:
    story = review.story
    sightings = (f"{frame} {name}" for name, frame in story.sightings.items())
    theirs = story.truth and paragraph("Their true build order", _build_order(story.truth))
    lines = [
        *_lead(review),
        *_steps(story),
        *_stalls(story),
        *paragraph("Build order (supply name @frame)", _build_order(story)),
        *(theirs or ()),
        *paragraph("First seen (frame)", sightings),
        *_table(story),
        *_battles(review),
        *paragraph("Lost", listed(tally(story.deaths, Side.OURS))),
        *paragraph("Killed", listed(tally(story.deaths, Side.THEIRS))),
        *paragraph("Idle production", _idleness(story)),
        *paragraph("Supply blocks (frames)", _supply_blocks(story)),
        *paragraph("Frame time", _frame_time(story)),
        *_notes(story),
    ]
    return "\n".join(lines)


def when(frame: int) -> str:
    """The frame and the time, in two columns."""
    return f"{frame:6} {clock(frame):>5}"


def note_line(note: Note) -> str:
    place = f" at {note.at_px[0]},{note.at_px[1]}" if note.at_px else ""
    reason = note.data.get("reason")
    why = f" ({reason})" if reason and str(reason) not in note.text else ""
    return printable(f"{note.kind}: {note.text}{place}{why}")


def paragraph(title: str, items: Iterable[str]) -> list[str]:
    """Lines that break between items, never inside one."""
    unbroken = (item.replace(" ", "\0") for item in items)
    text = f"{title}: {', '.join(unbroken) or 'none'}"
    return [line.replace("\0", " ") for line in textwrap.wrap(text, WIDTH, subsequent_indent="  ")]


def _lead(review: Review) -> Iterator[str]:
    ours, theirs = (f"{n} ({race})" for n, race in zip(review.names, review.races, strict=True))
    yield printable(f"{ours} against {theirs} on {review.recording.game.map.name}: {review.ending}")
    if review.story.opening:
        yield f"Opening: {printable(review.story.opening)}"
    if review.cause:
        yield f"Likely first cause: {review.cause[0].value}"
    if review.deciding:
        yield "What decided it:"
    for moment in review.deciding:
        yield f"{when(moment.frame)} {printable(moment.title)}: {printable(moment.detail)}"
    yield ""


def _steps(story: Story) -> Iterator[str]:
    if story.steps:
        yield "The build's steps:"
    for step, state, frame, reason in story.steps.values():
        line = f"{printable(state):8} {printable(step)}" + (f": {printable(reason)}" * bool(reason))
        yield f"{'' if state == 'pending' else when(frame):12} {line}"


def _stalls(story: Story) -> Iterator[str]:
    stalls = story.noted("stall")
    yield "Stalls:" if stalls else "Stalls: none"
    yield from (f"{when(note.frame)} {printable(note.text)}" for note in stalls)


def _build_order(story: Story) -> Iterator[str]:
    built: Counter[str] = Counter()
    for frame, supply, name in story.build_order:
        built[name] += 1
        if built[name] <= _ROUTINE.get(name, built[name]):
            yield f"{supply} {name} @{frame}"


def _table(story: Story) -> Iterator[str]:
    theirs = "theirs in truth" if story.truth or story.game.is_replay else "theirs as seen"
    yield ""
    yield f" frame  time  supply  min/gas   lost/killed | our workers, bases, army | {theirs}"
    since = -1
    for sample in story.samples:
        if (sample.frame and sample.frame % TABLE_FRAMES == 0) or sample is story.samples[-1]:
            deaths = [death for death in story.deaths if since < death.frame <= sample.frame]
            yield _row(sample, story.enemy_at(sample.frame), deaths)
            since = sample.frame
    yield ""


def _row(sample: Sample, theirs: Forces, deaths: list[Death]) -> str:
    stock = sample.stock
    lost, killed = (
        sum(death.value for death in deaths if death.side == side)
        for side in (Side.OURS, Side.THEIRS)
    )
    return (
        f"{when(sample.frame)} {(stock.supply_used + 1) // 2:3}/{stock.supply_total // 2:<3} "
        f"{stock.minerals:4}/{stock.gas:<4} {lost:6}/{killed:<6}"
        f" | {_forces(sample.ours)} | {_forces(theirs)}"
    )


def _forces(forces: Forces) -> str:
    army = ", ".join(f"{count} {name}" for name, count in forces.army.items())
    return f"{forces.workers:2}w {forces.bases}b" + (
        f" {forces.army_value}: {army}" if army else ""
    )


def _battles(review: Review) -> Iterator[str]:
    costly = ranked(review.battles)[:MAX_BATTLES]
    yield f"Battles ({len(costly)} of {len(review.battles)}, costliest first; minerals plus gas):"
    for battle in costly:
        place = "{},{}".format(*battle.at_px)
        yield f"{when(battle.frame)} at {place:9} {battle.title()}: {battle.score()}"


def _idleness(story: Story) -> Iterator[str]:
    for name, frames in story.production.idleness.items():
        idle, could_pay = (
            part / max(frames.standing, 1) for part in (frames.idle, frames.could_pay)
        )
        yield f"{name} {idle:.0%} ({could_pay:.0%} with money and supply)"


def _supply_blocks(story: Story) -> Iterator[str]:
    if blocks := story.production.supply_blocks:
        yield f"{seconds(sum(end - start for start, end in blocks))} s in all"
    for start, end in blocks:
        if end - start >= SHORTEST_BLOCK_FRAMES:
            yield f"{start}-{end}"


def _frame_time(story: Story) -> Iterator[str]:
    if times := story.frame_ms:
        worst = max(times, key=times.__getitem__)
        yield f"mean {sum(times.values()) / len(times):.2f} ms"
        yield f"worst {times[worst]:.1f} ms at {worst}"
        for stage, total_ms in sorted(story.stage_ms.items(), key=lambda item: -item[1]):
            yield f"{printable(stage)} {total_ms / len(times):.2f}"


def _notes(story: Story) -> Iterator[str]:
    """The first few of each kind, with repeats counted."""
    repeats = Counter((note.kind, note.text) for note in story.notes)
    room = dict(MAX_NOTES)
    for note in story.notes:
        if note.kind in room and (count := repeats.pop((note.kind, note.text), 0)):
            room[note.kind] -= 1
            if room[note.kind] >= 0:
                times = f" (x{count})" if count > 1 else ""
                yield f"{when(note.frame)} {note_line(note)[: 2 * WIDTH]}{times}"
    if more := [f"{-left} {kind}" for kind, left in room.items() if left < 0]:
        yield f"and {', '.join(more)} notes more: see --notes"
