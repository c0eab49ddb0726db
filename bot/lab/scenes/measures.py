"""The measures of success. More is always better."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from bot.bridge.observation import UnitRows
from bot.lab.scenes.scene import OURS, THEIRS, Measure
from bot.rules import TILE_PX, units

_FULL_HEALTH = np.maximum(units.MAX_HP + units.MAX_SHIELDS, 1)


@dataclass
class Tally:
    """A run so far, of the units that the measure counts. Pairs are ours and theirs."""

    measure: Measure
    limit_frames: int
    start: tuple[UnitRows, UnitRows]
    now: tuple[UnitRows, UnitRows]
    frames: int = 0
    spreads_px: list[float] = field(default_factory=list)

    def add(self, frames: int, now: tuple[UnitRows, UnitRows]) -> None:
        self.frames, self.now = frames, now
        if self.measure.kind == "cohesion" and len(rows := now[OURS]):
            gaps = np.hypot(rows["x"] - rows["x"].mean(), rows["y"] - rows["y"].mean())
            self.spreads_px.append(float(gaps.mean()))

    def lost(self, side: int) -> float:
        return worth(self.start[side]) - worth(self.now[side])

    @property
    def is_settled(self) -> bool:
        """Whether playing on could not change the score."""
        kind = self.measure.kind
        if kind in NEED_A_PLACE:
            return arrived(self) == 1
        return kind in ("win", "kill_speed") and not len(self.now[THEIRS])


def health(rows: UnitRows) -> np.ndarray:
    return (rows["hp"] + rows["shields"]) / _FULL_HEALTH[rows["type"]]


def worth(rows: UnitRows) -> float:
    """Minerals plus gas. Half of a unit's price is for being alive, and half goes with health."""
    rows = rows[~rows["hallucination"]]
    return float((units.VALUE[rows["type"]] * (1 + health(rows)) / 2).sum())


def trade(tally: Tally) -> float:
    return tally.lost(THEIRS) - tally.lost(OURS)


def kept(tally: Tally) -> float:
    return worth(tally.now[OURS])


def destroyed(tally: Tally) -> float:
    return tally.lost(THEIRS)


def survivors(tally: Tally) -> float:
    return len(tally.now[OURS])


def win(tally: Tally) -> float:
    return float(len(tally.now[OURS]) > 0 and len(tally.now[THEIRS]) == 0)


def kill_speed(tally: Tally) -> float:
    return win(tally) * (tally.limit_frames - tally.frames)


def arrived(tally: Tally) -> float:
    assert tally.measure.to_px
    rows, (x, y) = tally.now[OURS], tally.measure.to_px
    there = np.hypot(rows["x"] - x, rows["y"] - y) <= tally.measure.within_px
    return int(there.sum()) / max(len(tally.start[OURS]), 1)


def arrival_speed(tally: Tally) -> float:
    return (arrived(tally) == 1) * (tally.limit_frames - tally.frames)


def cohesion(tally: Tally) -> float:
    return -float(np.mean(tally.spreads_px or [0])) / TILE_PX


MEASURES: dict[str, Callable[[Tally], float]] = {
    measure.__name__: measure
    for measure in (
        *(trade, kept, destroyed, survivors, win, kill_speed),
        *(arrived, arrival_speed, cohesion),
    )
}
NEED_A_PLACE = ("arrived", "arrival_speed")
