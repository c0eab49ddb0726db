"""Finds the battles of a game, by where and when units were hurt."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from bot.bridge.observation import UnitRows
from bot.lab.harvest.moments import Moment
from bot.lab.scenes.measures import health, worth
from bot.lab.scenes.words import UNIT_TYPES
from bot.replay.sides import Side
from bot.replay.truth import STEP_FRAMES
from bot.rules import TILE_PX, Point, UnitType, units

_LEAD_FRAMES = 48
"""A battle is staged from this long before its first blow."""
_LULL_FRAMES = 96
_LONGEST_FRAMES = 720
"""Fighting that goes on for longer is another battle, since new units keep coming."""
_SAME_PLACE_PX = 12 * TILE_PX
_FIELD_PX = 11 * TILE_PX
"""A unit takes part if it comes this near to a blow."""
_POWER_PX = 9 * TILE_PX
LEAST_ARMY, LEAST_LOSSES = 300, 200
"""In minerals and gas: what each side must field, and what the two must lose, to be sizeable."""

CAN_BE_STAGED = units.type_mask(*UNIT_TYPES.values()) & ~units.type_mask(
    UnitType.LARVA, UnitType.EGG, UnitType.LURKER_EGG, UnitType.COCOON, UnitType.BROODLING
)
FIGHTS = ~units.IS_WORKER & (
    units.CAN_ATTACK | units.type_mask(UnitType.BUNKER, UnitType.HIGH_TEMPLAR)
)


@dataclass(frozen=True)
class Battle:
    start: Moment
    cast: UnitRows
    """The units that took part, as they were at the start."""
    met_frame: int
    end: Moment
    at_px: Point
    losses: tuple[float, float]
    """The worth that each side's part of the cast lost."""

    @property
    def is_sizeable(self) -> bool:
        armed = self.cast[FIGHTS[self.cast["type"]]]
        armies = (units.VALUE[armed["type"][armed["player"] == side]].sum() for side in (0, 1))
        return min(armies) >= LEAST_ARMY and sum(self.losses) >= LEAST_LOSSES


@dataclass
class _Fighting:
    blows: dict[int, list[Point]] = field(default_factory=dict)
    """Where units were hurt, by the index of the moment."""

    def is_near(self, at_px: Point) -> bool:
        return any(math.dist(at_px, p) < _SAME_PLACE_PX for p in self.blows[max(self.blows)])


def stageable(rows: UnitRows) -> UnitRows:
    wanted = CAN_BE_STAGED[rows["type"]] & (rows["player"] != Side.OTHER) & rows["completed"]
    return rows[wanted & ~rows["hallucination"] & ~rows["lifted"] & (rows["hp"] > 0)]


def find_battles(history: Sequence[Moment]) -> Iterator[Battle]:
    """The sizeable ones, in the order of their first blows."""
    found: list[_Fighting] = []
    going_on: list[_Fighting] = []
    for index in range(1, len(history)):
        going_on = [
            one
            for one in going_on
            if (index - max(one.blows)) * STEP_FRAMES <= _LULL_FRAMES
            and (index - min(one.blows)) * STEP_FRAMES <= _LONGEST_FRAMES
        ]
        for at_px in _blows(history[index - 1], history[index]):
            if not (fighting := next((one for one in going_on if one.is_near(at_px)), None)):
                found.append(fighting := _Fighting())
                going_on.append(fighting)
            fighting.blows.setdefault(index, []).append(at_px)
    battles = (_battle(history, fighting) for fighting in found)
    return (battle for battle in battles if battle.is_sizeable)


def _blows(before: Moment, after: Moment) -> list[Point]:
    """Buildings that cannot fight are left out: they burn, and take long to fall."""
    rows = stageable(before.units)
    rows = rows[~units.IS_BUILDING[rows["type"]] | FIGHTS[rows["type"]]]
    if not len(after.units):
        return []
    later = after.units[np.searchsorted(after.units["id"], rows["id"]) % len(after.units)]
    is_same = (later["id"] == rows["id"]) & (later["type"] == rows["type"])
    hurt = is_same & (health(later) < health(rows))
    return rows[["x", "y"]][hurt | np.isin(rows["id"], after.died)].tolist()


def _battle(history: Sequence[Moment], fighting: _Fighting) -> Battle:
    first, last = min(fighting.blows), max(fighting.blows)
    since = max(first - _LEAD_FRAMES // STEP_FRAMES, 0)
    start, end = history[since], history[last]
    present: set[int] = set()
    for index, blows in fighting.blows.items():
        rows = history[index - 1].units
        present.update(rows["id"][_within(rows, np.array(blows), _FIELD_PX)].tolist())
    everyone = stageable(start.units)
    everyone = everyone[~units.IS_REFINERY[everyone["type"]]]
    takes_part = np.isin(everyone["id"], list(present))
    powered = everyone[takes_part & units.NEEDS_PSI[everyone["type"]]]
    places = np.column_stack([powered["x"], powered["y"]])
    takes_part |= (everyone["type"] == UnitType.PYLON) & _within(everyone, places, _POWER_PX)
    cast = everyone[takes_part]
    died = [unit for moment in history[since + 1 : last + 1] for unit in moment.died]
    ours, theirs = (_lost(cast[cast["player"] == side], end, died) for side in (0, 1))
    x, y = np.median([at for blows in fighting.blows.values() for at in blows], axis=0)
    return Battle(start, cast, history[first].frame, end, (int(x), int(y)), (ours, theirs))


def _within(rows: UnitRows, places_px: np.ndarray, range_px: int) -> np.ndarray:
    dx, dy = rows["x"][:, None] - places_px[:, 0], rows["y"][:, None] - places_px[:, 1]
    return (np.hypot(dx, dy) <= range_px).any(axis=1)


def _lost(cast: UnitRows, end: Moment, died: list[int]) -> float:
    """One that is out of sight at the end, or has changed its form, counts as it began."""
    left = cast[~np.isin(cast["id"], died)]
    _, mine, its = np.intersect1d(left["id"], end.units["id"], return_indices=True)
    same = units.MAX_HP[left["type"][mine]] == units.MAX_HP[end.units["type"][its]]
    for column in ("hp", "shields"):
        left[column][mine[same]] = end.units[column][its[same]]
    return worth(cast) - worth(left)
