"""The facts of a game, from which the summary and the page are both made."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.bridge.codes import EventType
from bot.bridge.observation import Game, Observation, Stock
from bot.replay import older
from bot.replay.census import IS_ARMY, Census
from bot.replay.deaths import Death, Witness
from bot.replay.names import name_of, type_name
from bot.replay.production import Production
from bot.replay.recording import Frame, Recording
from bot.replay.sides import Side, teams
from bot.replay.truth import Truth
from bot.rules import Point, Tech, Upgrade, units
from bot.rules.races import USUAL_FORM
from bot.runtime.trace import Note

SAMPLE_FRAMES = 24
START_UP_FRAMES = 10
"""Venues do not time these, and they never count as the slowest."""


class Forces(NamedTuple):
    """Values are minerals plus gas."""

    workers: int
    bases: int
    army_value: int
    army: dict[str, int]
    value: int
    """Of everything, buildings included."""


class Sample(NamedTuple):
    frame: int
    stock: Stock
    ours: Forces
    theirs: Forces
    """Those that have been seen, and not seen to die."""


class Started(NamedTuple):
    frame: int
    supply: int
    name: str


class BuildStep(NamedTuple):
    """A step of the build, with the frame on which it took its last state."""

    step: str
    state: str
    frame: int
    reason: str


class Life(NamedTuple):
    """A player's unit: its last type, and when it was first seen and when destroyed."""

    type: int
    side: int
    first_frame: int
    death_frame: int | None = None


@dataclass
class Prediction:
    """A squad's `battle` note, and its `battle_end` once that comes. The keys are the notes'."""

    frame: int
    text: str
    at_px: Point | None
    figures: dict[str, Any]
    end_frame: int | None = None


@dataclass
class Story:
    """Give it every frame in order with `add`, and then `close` it."""

    game: Game
    truth: "Story | None" = None
    """The same game from the enemy's seat and without fog, where that is known."""
    samples: list[Sample] = field(default_factory=list)
    build_order: list[Started] = field(default_factory=list)
    """Our buildings and research as they start, and the first unit of each type as it finishes."""
    steps: dict[str, BuildStep] = field(default_factory=dict)
    """By index."""
    sightings: dict[str, int] = field(default_factory=dict)
    """The frame on which each enemy type was first seen."""
    lives: dict[int, Life] = field(default_factory=dict)
    deaths: list[Death] = field(default_factory=list)
    predictions: list[Prediction] = field(default_factory=list)
    production: Production = field(default_factory=Production)
    notes: list[Note] = field(default_factory=list)
    frame_ms: dict[int, float] = field(default_factory=dict)
    """By frame, after start-up. It is empty for a watched replay."""
    stage_ms: dict[str, float] = field(default_factory=dict)
    """Added up over those frames."""

    def __post_init__(self) -> None:
        self._census = Census(self.game)
        self._witness = Witness(self.game, self._census)
        self._us = teams(self.game)[0][0]
        self._made: set[int] = set()
        self._studying: set[str] = set()
        self._latest: Observation | None = None
        self._is_closed = False

    @staticmethod
    def begin(recording: Recording, truth: Truth | None) -> "Story":
        """One that has the whole truth already, and none of the recording's frames."""
        game = recording.game
        if truth is None:
            return Story(game)
        theirs = Story(replace(game, me=game.enemies[0], enemies=(game.me,)))
        for observation in truth.observations():
            theirs.see(observation)
        theirs.close()
        return Story(game, theirs)

    def add(self, frame: Frame) -> None:
        self.see(frame.observation)
        if frame.total_ms and frame.number >= START_UP_FRAMES:
            self.frame_ms[frame.number] = frame.total_ms
            for stage, ms in frame.stage_ms.items():
                self.stage_ms[stage] = self.stage_ms.get(stage, 0.0) + ms
        for note in frame.notes:
            self._add_note(older.with_names(note, frame.observation))

    def see(self, seen: Observation) -> None:
        if seen.events and any(event.type == EventType.PLAYER_LEFT for event in seen.events):
            self.close()  # the game takes a leaver's units away: the frame before is the last state
        if self._is_closed:
            return
        self._latest = seen
        self._census.update(seen)
        if len(self._census.died) or len(self._census.changed):
            self._add_units(seen)
        if seen.frame % SAMPLE_FRAMES == 0:
            self._sample(seen)

    def close(self) -> None:
        if self._latest and not (self.samples and self.samples[-1].frame == self._latest.frame):
            self._sample(self._latest)
        self._is_closed = True

    def noted(self, *kinds: str) -> list[Note]:
        return [note for note in self.notes if note.kind in kinds]

    @property
    def opening(self) -> str | None:
        return next((note.text for note in self.notes if note.kind == "strategy"), None)

    def sample_at(self, frame: int) -> Sample:
        """The last sample up to a frame, or else the first."""
        before = (sample for sample in reversed(self.samples) if sample.frame <= frame)
        return next(before, self.samples[0])

    def enemy_at(self, frame: int) -> Forces:
        """The truth if it is known, and otherwise what was seen."""
        return self.truth.sample_at(frame).ours if self.truth else self.sample_at(frame).theirs

    def _sample(self, seen: Observation) -> None:
        ours, assets = (
            seen.units.compress(seen.units["player"] == self._us),
            self._census.assets(),
        )
        self._add_research(seen, ours)
        self.production.sample(seen.frame, seen.stock, ours)
        kinds, sides = assets["type"], assets["side"]
        forces = _forces(kinds[sides == Side.OURS]), _forces(kinds[sides == Side.THEIRS])
        self.samples.append(Sample(seen.frame, seen.stock, *forces))

    def _add_units(self, seen: Observation) -> None:
        for unit, side, kind, x, y, counts, *_ in self._census.died.tolist():
            if unit in self.lives:
                self.lives[unit] = self.lives[unit]._replace(death_frame=seen.frame)
            if counts and side != Side.OTHER:
                self.deaths.append(self._witness.death(seen, side, kind, (x, y)))
        for unit, side, kind, _, _, counts, *_ in self._census.changed.tolist():
            if side != Side.OTHER:
                first = self.lives[unit].first_frame if unit in self.lives else seen.frame
                self.lives[unit] = Life(kind, side, first)
            usual = int(USUAL_FORM[kind])
            if side == Side.THEIRS and counts:
                self.sightings.setdefault(type_name(kind), seen.frame)
            elif side == Side.OURS and counts:
                if seen.frame > 0 and (units.IS_BUILDING[kind] or usual not in self._made):
                    self._start(seen, type_name(usual))
                self._made.add(usual)

    def _add_research(self, seen: Observation, ours: NDArray[np.void]) -> None:
        busy = units.IS_BUILDING[ours["type"]] & (ours["work_frames_left"] > 0)
        techs, upgrades = ours["tech"][busy].tolist(), ours["upgrade"][busy].tolist()
        studying = {name_of(Tech, tech) for tech in techs if tech != Tech.NONE}
        for upgrade in set(upgrades) & set(range(Upgrade.NONE)):
            level = int(seen.upgrades[upgrade])
            studying.add(name_of(Upgrade, upgrade) + (f"_{level + 1}" if level else ""))
        for name in sorted(studying - self._studying):
            self._start(seen, name)
        self._studying = studying

    def _start(self, seen: Observation, name: str) -> None:
        self.build_order.append(Started(seen.frame, (seen.stock.supply_used + 1) // 2, name))

    def _add_note(self, note: Note) -> None:
        self.notes.append(note)
        data = note.data
        if note.kind == "step" and "index" in data:
            words = (str(data.get(key) or "") for key in ("step", "state", "reason"))
            step, state, reason = words
            self.steps[str(data["index"])] = BuildStep(step, state, note.frame, reason)
        elif note.kind == "battle":
            self.predictions.append(Prediction(note.frame, note.text, note.at_px, dict(data)))
        elif note.kind == "battle_end":
            for prediction in reversed(self.predictions):
                if prediction.figures.get("battle") == data.get("battle"):
                    prediction.figures.update(data)
                    prediction.end_frame = note.frame
                    break


def tell(recording: Recording, truth: Truth | None = None) -> Story:
    """The story of a whole recording."""
    story = Story.begin(recording, truth)
    for frame in recording.frames():
        story.add(frame)
    story.close()
    return story


def figure(data: dict[str, Any], key: str) -> float | None:
    """A number in a note's data. A user's bot may have put anything there."""
    value = data.get(key)
    return float(value) if isinstance(value, int | float) and abs(value) < 1e12 else None


def _forces(types: NDArray[np.int32]) -> Forces:
    army = USUAL_FORM[types[IS_ARMY[types]]]
    return Forces(
        workers=int(np.count_nonzero(units.IS_WORKER[types])),
        bases=int(np.count_nonzero(units.IS_DEPOT[types])),
        army_value=int(units.VALUE[army].sum()),
        army={type_name(kind): count for kind, count in Counter(army.tolist()).most_common()},
        value=int(units.VALUE[types].sum()),
    )
