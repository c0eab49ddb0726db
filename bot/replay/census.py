"""Every unit as it was last seen, worked out from observations alone."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from bot.bridge.codes import EventType
from bot.bridge.observation import MAX_UNITS, Game, Observation, UnitRows
from bot.replay.sides import sides_by_player
from bot.rules import UnitOrder, UnitType, units
from bot.runtime.arrays import Ints, array_of
from bot.runtime.kernels import kernel

SIGHTING = np.dtype(
    [(name, "<i4") for name in ("id", "side", "type", "x", "y", "counts", "alive", "merging")]
)
"""`counts` is 0 for what is neither an asset nor a loss, such as a scarab or a hallucination."""
_Sightings = Annotated[NDArray[np.void], array_of(SIGHTING)]

_EXPENDABLE = units.IS_SPELL | units.type_mask(
    UnitType.SCARAB, UnitType.LARVA, UnitType.BROODLING, UnitType.NUCLEAR_MISSILE
)
_NOT_FIGHTERS = units.type_mask(
    *(UnitType.OVERLORD, UnitType.EGG, UnitType.INTERCEPTOR, UnitType.SPIDER_MINE)
)
IS_ARMY = ~(units.IS_BUILDING | units.IS_WORKER | _EXPENDABLE | _NOT_FIGHTERS)
_IS_BUILDING, _IS_REFINERY = units.IS_BUILDING, units.IS_REFINERY


class Census:
    def __init__(self, game: Game) -> None:
        self._sides = sides_by_player(game)
        self._last = np.zeros(MAX_UNITS, SIGHTING)
        self._before = np.zeros(MAX_UNITS, SIGHTING)
        self._changed_ids = np.zeros(MAX_UNITS, np.int32)
        self._nobody = self._last[:0]
        self.changed = self._nobody
        """Units that on this frame were first seen, were finished, or took a new type."""
        self.died = self._nobody
        """Units that died on this frame, as they were before it."""

    def update(self, observation: Observation) -> None:
        gone = [
            a % MAX_UNITS for kind, a, _ in observation.events if kind == EventType.UNIT_DESTROY
        ]
        self.changed = self.died = self._nobody
        if gone:
            dead = self._last[sorted(set(gone))]
            self.died = dead[(dead["alive"] > 0) & (dead["merging"] == 0)]
            self._last["alive"][gone] = 0
        count = _note(observation.units, self._sides, self._last, self._before, self._changed_ids)
        if count:
            self.changed, before = self._last[self._changed_ids[:count]], self._before[:count]
            kinds = self.changed["type"]
            # A refinery is not destroyed: it turns back into a geyser.
            razed = _IS_REFINERY[before["type"]] & (kinds == UnitType.VESPENE_GEYSER)
            self.died = np.concatenate([self.died, before[razed & (before["alive"] > 0)]])
            if np.any(kinds == UnitType.EXTRACTOR):  # the game destroys its drone
                self.died = self.died[self.died["type"] != UnitType.DRONE]

    def assets(self) -> NDArray[np.void]:
        """Each unit that counts, has been seen, and has not been seen to die."""
        return self._last.take(_counting(self._last))


@kernel
def _counting(last: _Sightings) -> Ints:
    found, count = np.empty(len(last), np.int32), 0
    for unit in range(len(last)):
        found[count] = unit
        count += last[unit].alive & last[unit].counts
    return found[:count]


@kernel
def _note(rows: UnitRows, sides: Ints, last: _Sightings, before: _Sightings, changed: Ints) -> int:
    """Update `last`. List the units that changed, with what they were, and return how many."""
    count = 0
    for index in range(min(len(rows), len(changed))):
        row = rows[index]
        unit = row.id % len(last)
        known = last[unit]
        is_real = not (_EXPENDABLE[row.type] or row.hallucination)
        counts = is_real and (row.completed or _IS_BUILDING[row.type])
        if not known.alive or known.type != row.type or counts > known.counts:
            before[count] = known
            changed[count] = unit
            count += 1
        known.id, known.side, known.type = row.id, sides[row.player % len(sides)], row.type
        known.x, known.y, known.counts, known.alive = row.x, row.y, counts, 1
        known.merging = row.order in (UnitOrder.ARCHON_WARP.value, UnitOrder.DARK_ARCHON_MELD.value)
    return count
