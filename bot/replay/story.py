"""What happened in a game: the facts behind the text summary and the viewer's charts."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.bridge.observation import Game, Observation, Stock
from bot.replay.census import IS_ARMY, Census
from bot.replay.names import name_of, type_name
from bot.replay.recording import Frame
from bot.replay.sides import Side, teams
from bot.rules import Point, Tech, UnitType, Upgrade, units
from bot.runtime.trace import Note

SAMPLE_FRAMES = 24
MAX_SUPPLY = 400

_TRAINED = {
    int(producer): np.flatnonzero((producer == units.BUILDER) & (units.SUPPLY > 0))
    for producer in np.flatnonzero(units.IS_BUILDING & units.CAN_PRODUCE)
    if np.any((producer == units.BUILDER) & (units.SUPPLY > 0))
}
_IS_PRODUCER = units.type_mask(*_TRAINED)


class Forces(NamedTuple):
    workers: int
    bases: int
    army_value: int
    army: dict[str, int]


class Sample(NamedTuple):
    frame: int
    stock: Stock
    ours: Forces
    theirs: Forces
    """Those that have been seen, and not seen to die."""
    worst_ms: float
    mean_ms: float


class Started(NamedTuple):
    frame: int
    supply: int
    name: str


class Death(NamedTuple):
    frame: int
    side: int
    type: int
    at_px: Point


@dataclass
class Battle:
    """A squad's prediction, and its outcome once reported. The keys are those of the notes."""

    frame: int
    text: str
    at_px: Point | None
    figures: dict[str, Any]
    end_frame: int | None = None


@dataclass
class Idleness:
    """In frames, added up over the finished buildings of one type."""

    standing: int = 0
    idle: int = 0
    could_pay: int = 0
    """Idle although the bank and the supply allowed one of its units."""


@dataclass
class Story:
    """Give it every frame, in order, with `add`."""

    game: Game
    samples: list[Sample] = field(default_factory=list)
    build_order: list[Started] = field(default_factory=list)
    """Our buildings and research as they start, and the first unit of each type as it finishes."""
    sightings: dict[str, int] = field(default_factory=dict)
    """The frame on which each enemy type was first seen."""
    deaths: list[Death] = field(default_factory=list)
    battles: list[Battle] = field(default_factory=list)
    idleness: dict[str, Idleness] = field(default_factory=dict)
    supply_blocks: list[list[int]] = field(default_factory=list)
    """Start and end frames, while an idle building had no room for any of its units."""
    notes: list[Note] = field(default_factory=list)
    frame_ms: list[float] = field(default_factory=list)
    stage_ms: Counter[str] = field(default_factory=Counter)
    """Added up over the game."""

    def __post_init__(self) -> None:
        self._census = Census(self.game)
        self._us = teams(self.game)[0]
        self._made: set[int] = set()
        self._studying: set[str] = set()

    def add(self, frame: Frame, is_last: bool = False) -> None:
        seen = frame.observation
        self._census.update(seen)
        self.frame_ms.append(frame.total_ms)
        self.stage_ms.update(frame.stage_ms)
        self._add_units(seen)
        for note in frame.notes:
            self._add_note(note)
        if seen.frame % SAMPLE_FRAMES == 0 or is_last:
            ours = seen.units[np.isin(seen.units["player"], self._us)]
            self._add_research(seen, ours)
            self._add_production(seen, ours)
            recent = self.frame_ms[-SAMPLE_FRAMES:]
            forces = [_forces(self._census.types(side)) for side in (Side.OURS, Side.THEIRS)]
            times = max(recent), sum(recent) / len(recent)
            self.samples.append(Sample(seen.frame, seen.stock, forces[0], forces[1], *times))

    def _add_units(self, seen: Observation) -> None:
        for _, side, kind, x, y, counts in self._census.died.tolist():
            if counts and side != Side.OTHER:
                self.deaths.append(Death(seen.frame, side, kind, (x, y)))
        for _, side, kind, _, _, counts in self._census.changed.tolist():
            if side == Side.THEIRS and counts:
                self.sightings.setdefault(type_name(kind), seen.frame)
            elif side == Side.OURS and counts:
                if seen.frame > 0 and (units.IS_BUILDING[kind] or kind not in self._made):
                    self._start(seen, type_name(kind))
                self._made.add(kind)

    def _add_research(self, seen: Observation, ours: NDArray[np.void]) -> None:
        busy = ours[units.IS_BUILDING[ours["type"]] & (ours["work_frames_left"] > 0)]
        studying = {name_of(Tech, tech) for tech in busy["tech"].tolist() if tech != Tech.NONE}
        for upgrade in set(busy["upgrade"].tolist()) & set(range(Upgrade.NONE)):
            level = int(seen.upgrades[upgrade])
            studying.add(name_of(Upgrade, upgrade) + (f"_{level + 1}" if level else ""))
        for name in sorted(studying - self._studying):
            self._start(seen, name)
        self._studying = studying

    def _start(self, seen: Observation, name: str) -> None:
        self.build_order.append(Started(seen.frame, (seen.stock.supply_used + 1) // 2, name))

    def _add_production(self, seen: Observation, ours: NDArray[np.void]) -> None:
        stock, elapsed = seen.stock, seen.frame - (self.samples[-1].frame if self.samples else 0)
        room = stock.supply_total - stock.supply_used
        blocked = room < 0
        producers = ours[_IS_PRODUCER[ours["type"]] & ours["completed"]]
        for kind, queued in producers[["type", "queue_length"]].tolist():
            idleness = self.idleness.setdefault(type_name(kind), Idleness())
            idleness.standing += elapsed
            if not queued:
                fitting = _TRAINED[kind][units.SUPPLY[_TRAINED[kind]] <= room]
                paid = (units.MINERALS[fitting] <= stock.minerals) & (
                    units.GAS[fitting] <= stock.gas
                )
                idleness.idle += elapsed
                idleness.could_pay += elapsed * bool(paid.any())
                blocked |= len(fitting) == 0
        if blocked and stock.supply_total < MAX_SUPPLY:
            if not self.supply_blocks or self.supply_blocks[-1][1] != seen.frame - elapsed:
                self.supply_blocks.append([seen.frame - elapsed, seen.frame])
            self.supply_blocks[-1][1] = seen.frame

    def _add_note(self, note: Note) -> None:
        self.notes.append(note)
        if note.kind == "battle":
            self.battles.append(Battle(note.frame, note.text, note.at_px, dict(note.data)))
        elif note.kind == "battle_end":
            for battle in reversed(self.battles):
                if battle.figures.get("battle") == note.data.get("battle"):
                    battle.figures.update(note.data)
                    battle.end_frame = note.frame
                    break


def _forces(types: NDArray[np.int32]) -> Forces:
    army = types[IS_ARMY[types]]
    army = np.where(army == UnitType.SIEGED_TANK, UnitType.SIEGE_TANK, army)
    return Forces(
        workers=int(units.IS_WORKER[types].sum()),
        bases=int(units.IS_DEPOT[types].sum()),
        army_value=int(units.VALUE[army].sum()),
        army={type_name(kind): count for kind, count in Counter(army.tolist()).most_common()},
    )
