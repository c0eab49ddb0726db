"""What the page says of the game as a whole: its story, timeline, builds and charts."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.replay.battles import ranked
from bot.replay.names import printable, seconds
from bot.replay.review import Review
from bot.replay.story import SAMPLE_FRAMES, Forces, Story
from bot.replay.summary import SHORTEST_BLOCK_FRAMES
from bot.rules import Point
from bot.runtime.trace import Note

_SLOWEST_FRAMES = 5
_TOLD_OTHERWISE = frozenset({"battle", "battle_end", "chance", "slow", "loss"})
"""Notes that the battles and the charts stand in for."""
_ROUTINE = frozenset({"build", "dropped", "order", "posture", "skirmish", "slow", "step"})
_VITAL = frozenset({"battle", "blocked", "error", "intel", "stall", "strategy", "turn"})
_MOST_OF_A_KIND = 20
"""The timeline opens without the routine kinds, and without any other of more rows than this."""
_BATTLE_SHARE = 0.06
"""Of our forces: a battle with less at stake is a skirmish, unless it is a rush or a moment."""


class Event(NamedTuple):
    """A row of the timeline."""

    frame: int
    kind: str
    title: str
    detail: str = ""
    at_px: Point | None = None
    verdict: int = 0


def index(review: Review) -> dict[str, Any]:
    recording, story, outlook = review.recording, review.story, review.outlook
    events = sorted(_events(review), key=lambda event: event.frame)
    counts = Counter(event.kind for event in events)
    return {
        "headline": review.headline,
        "ending": review.ending,
        "result": recording.result,
        "names": review.names,
        "races": review.races,
        "mapName": printable(recording.game.map.name),
        "opening": story.opening,
        "cause": review.cause and review.cause[0].value,
        "frameCount": recording.frame_count,
        "moments": [moment._asdict() for moment in review.deciding],
        "outlook": {**vars(outlook), "title": outlook.title, "meaning": outlook.meaning},
        "battles": [battle.to_plain() for battle in ranked(review.battles)],
        "events": [event._asdict() for event in events],
        "kinds": [
            (kind, count, kind in _VITAL or (kind not in _ROUTINE and count <= _MOST_OF_A_KIND))
            for kind, count in sorted(counts.items())
        ],
        "steps": [step._asdict() for step in story.steps.values()],
        "buildOrder": story.build_order,
        "trueBuildOrder": story.truth and story.truth.build_order,
        "sightings": list(story.sightings.items()),
        "lives": story.lives,
        "deaths": [(d.frame, d.side, d.type, *d.at_px) for d in story.deaths],
        "frames": [sample.frame for sample in story.samples],
        "stock": [sample.stock[:4] for sample in story.samples],
        "ours": _columns([sample.ours for sample in story.samples]),
        "seen": _columns([sample.theirs for sample in story.samples]),
        "truth": story.truth and _columns(_true_forces(story, story.truth)),
        "times": _times(story),
    }


def _true_forces(story: Story, truth: Story) -> list[Forces]:
    """One for each of our samples. Both are taken on the same frames, but for the last."""
    last = len(truth.samples) - 1
    return [truth.samples[min(index, last)].ours for index in range(len(story.samples))]


def _columns(forces: list[Forces]) -> dict[str, Any]:
    return dict(zip(Forces._fields, zip(*forces, strict=True), strict=True))


def _times(story: Story) -> dict[str, Any]:
    """For each run of frames: its slowest, what that took, and the mean."""
    times, frames = story.frame_ms, list(story.frame_ms)
    runs = [frames[at : at + SAMPLE_FRAMES] for at in range(0, len(frames), SAMPLE_FRAMES)]
    slowest = [max(run, key=times.__getitem__) for run in runs]
    return {
        "frames": slowest,
        "worst": [times[frame] for frame in slowest],
        "mean": [round(sum(map(times.__getitem__, run)) / len(run), 2) for run in runs],
    }


def _events(review: Review) -> Iterator[Event]:
    story = review.story
    yield from _noted(story.notes)
    told = {(moment.frame, moment.title) for moment in review.deciding}
    for battle in review.battles:
        title = battle.title()
        is_big = battle.stakes > _BATTLE_SHARE * story.sample_at(battle.frame).ours.value
        matters = is_big or battle.is_rush or (battle.frame, title) in told
        kind = "battle" if matters else "skirmish"
        yield Event(battle.frame, kind, title, battle.score(), battle.at_px, battle.verdict)
    for moment in review.deciding:
        if moment.is_drift:
            yield Event(moment.frame, "turn", moment.title, moment.detail, None, moment.verdict)
    for start, end in story.production.supply_blocks:
        if end - start >= SHORTEST_BLOCK_FRAMES:
            yield Event(start, "supply", f"Supply blocked for {seconds(end - start)} s")
    times = story.frame_ms
    for frame in sorted(times, key=times.__getitem__, reverse=True)[:_SLOWEST_FRAMES]:
        yield Event(frame, "slow", f"A slow frame: {times[frame]:.2f} ms")


def _noted(notes: list[Note]) -> Iterator[Event]:
    """An error that repeats has one row."""
    repeats = Counter(note.text for note in notes if note.kind == "error")
    for note in notes:
        kind, title, detail = note.kind, note.text, str(note.data.get("reason") or "")
        state = note.data.get("state")
        if kind in _TOLD_OTHERWISE or (kind == "step" and state == "pending"):
            continue
        if kind == "step":
            kind = "step" if state == "done" else "blocked"
            title = f"{note.data.get('step', title)}: {state}"
        elif kind == "error":
            if not (count := repeats.pop(title, 0)):
                continue
            detail = f"{count} times" if count > 1 else ""
        elif detail:
            title = title.removesuffix(detail).rstrip(" :,;") or title
        yield Event(note.frame, kind, title, detail, note.at_px)
