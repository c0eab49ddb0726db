"""Every unit as it was last seen, worked out from observations alone."""

import numpy as np
from numpy.typing import NDArray

from bot.bridge.codes import EventType
from bot.bridge.observation import MAX_UNITS, Game, Observation
from bot.replay.sides import Side, sides_by_player
from bot.rules import UnitOrder, UnitType, units

SIGHTING = np.dtype([(name, "<i4") for name in ("id", "side", "type", "x", "y", "counts")])
"""`counts` is 0 for what is neither an asset nor a loss, such as a scarab or a hallucination."""

_EXPENDABLE = units.IS_SPELL | units.type_mask(
    UnitType.SCARAB, UnitType.LARVA, UnitType.BROODLING, UnitType.NUCLEAR_MISSILE
)
_NOT_FIGHTERS = units.type_mask(
    *(UnitType.OVERLORD, UnitType.EGG, UnitType.INTERCEPTOR, UnitType.SPIDER_MINE)
)
IS_ARMY = ~(units.IS_BUILDING | units.IS_WORKER | _EXPENDABLE | _NOT_FIGHTERS)


class Census:
    def __init__(self, game: Game) -> None:
        self._sides = sides_by_player(game)
        self._last = np.zeros(MAX_UNITS, SIGHTING)
        self._alive = np.zeros(MAX_UNITS, np.bool_)
        self._merging = np.zeros(MAX_UNITS, np.bool_)
        self.changed = self._last[:0]
        """Units that on this frame were first seen, or took a new type."""
        self.died = self._last[:0]
        """Units that died on this frame, as they were before it."""

    def update(self, observation: Observation) -> None:
        rows = observation.units
        ids, types = rows["id"] % MAX_UNITS, rows["type"]
        counts = ~(_EXPENDABLE[types] | rows["hallucination"])
        counts &= rows["completed"] | units.IS_BUILDING[types]
        old_types = self._last["type"][ids]
        changed = ~self._alive[ids] | (old_types != types) | (counts > self._last["counts"][ids])
        gone = [
            a % MAX_UNITS for kind, a, _ in observation.events if kind == EventType.UNIT_DESTROY
        ]
        # A refinery is not destroyed: it turns back into a geyser.
        razed = ids[units.IS_REFINERY[old_types] & (types == UnitType.VESPENE_GEYSER)].tolist()
        lost = [unit for unit in gone + razed if self._alive[unit] and not self._merging[unit]]
        self.died = self._last[sorted(set(lost))]
        if np.any(changed & (types == UnitType.EXTRACTOR)):  # the game destroys its drone
            self.died = self.died[self.died["type"] != UnitType.DRONE]
        self._alive[gone] = False
        self._alive[ids] = True
        self._merging[ids] = (rows["order"] == UnitOrder.ARCHON_WARP) | (
            rows["order"] == UnitOrder.DARK_ARCHON_MELD
        )
        for name in ("id", "type", "x", "y"):
            self._last[name][ids] = rows[name]
        self._last["counts"][ids] = counts
        self._last["side"][ids] = self._sides.take(rows["player"], mode="wrap")
        self.changed = self._last[ids[changed]]

    def types(self, side: Side) -> NDArray[np.int32]:
        """The type of each unit of a side that has been seen, and not seen to die."""
        known = self._last[self._alive]
        return known["type"][(known["side"] == side) & (known["counts"] > 0)]
