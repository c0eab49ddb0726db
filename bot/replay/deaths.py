"""A death with its circumstances: where it was in a player's words, and which enemies stood by."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.bridge.observation import Game, Observation
from bot.replay.census import IS_ARMY, Census
from bot.replay.names import counted
from bot.replay.sides import Side, sides_by_player
from bot.rules import TILE_PX, Point, UnitType, units
from bot.rules.races import USUAL_FORM

_FOES_PX = 416
"""A sieged tank's range, and a little."""
_HIDDEN_FOES_PX = 256
_BASE_PX, _BUILDING_PX, _START_PX = 640, 320, 160
_IS_FOE = IS_ARMY | (units.IS_BUILDING & units.CAN_ATTACK) | units.type_mask(UnitType.BUNKER)


class Death(NamedTuple):
    frame: int
    side: int
    type: int
    at_px: Point
    place: str
    """Such as `at our main` or `in the field`."""
    foes: Counter[int]
    """The enemy's fighters nearby by type, or its workers if there were none."""
    hidden_foe: int | None
    """The type of an armed enemy that was close, and that we could not detect."""

    @property
    def value(self) -> int:
        return int(units.VALUE[self.type])


class Witness:
    def __init__(self, game: Game, census: Census) -> None:
        self._census, self._sides = census, sides_by_player(game)
        self._starts = np.array(game.map.start_tiles).reshape(-1, 2) * TILE_PX + (64, 48)

    def death(self, seen: Observation, side: int, kind: int, at_px: Point) -> Death:
        rows = seen.units
        kinds, far_px = rows["type"], _distances(rows, at_px)
        near = (self._sides.take(rows["player"], mode="wrap") == Side.THEIRS) & (far_px < _FOES_PX)
        fighters = near & _IS_FOE[kinds]
        foes = fighters if fighters.any() else near & units.IS_WORKER[kinds]
        hidden = fighters & ~rows["detected"] & units.CAN_ATTACK[kinds] & (far_px < _HIDDEN_FOES_PX)
        by_type = Counter(USUAL_FORM[kinds[foes]].tolist())
        hidden_foe = next(iter(kinds[hidden].tolist()), None)
        return Death(seen.frame, side, kind, at_px, self._place(at_px), by_type, hidden_foe)

    def _place(self, at_px: Point) -> str:
        known = np.concatenate([self._census.assets(), self._census.died])
        known = known[units.IS_BUILDING[known["type"]] & (known["side"] != Side.OTHER)]
        is_depot = units.IS_DEPOT[known["type"]]
        for buildings, reach_px in ((known[is_depot], _BASE_PX), (known, _BUILDING_PX)):
            far_px = _distances(buildings, at_px)
            if np.any(far_px < reach_px):
                nearest = buildings[far_px.argmin()]
                whose = "our" if nearest["side"] == Side.OURS else "their"
                if not units.IS_DEPOT[nearest["type"]]:
                    return f"at {whose} base"
                from_starts = np.hypot(*(self._starts - (nearest["x"], nearest["y"])).T)
                return f"at {whose} {'main' if np.any(from_starts < _START_PX) else 'expansion'}"
        return "in the field"


def tally(deaths: Iterable[Death], side: Side) -> Counter[int]:
    """A side's dead by type."""
    return Counter(int(USUAL_FORM[death.type]) for death in deaths if death.side == side)


def listed(by_type: Counter[int], most: int | None = None) -> list[str]:
    """Such as `4 dragoons` and `1 reaver`, the most valuable first."""
    kinds = sorted(by_type, key=lambda kind: -by_type[kind] * int(units.VALUE[kind]))
    return [counted(by_type[kind], kind) for kind in kinds[:most]]


def _distances(rows: NDArray[np.void], at_px: Point) -> NDArray[np.float64]:
    return np.hypot(rows["x"] - at_px[0], rows["y"] - at_px[1])
