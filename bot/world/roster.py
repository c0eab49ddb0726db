"""Keeps the table of units in step with the game: who is born, who dies, what stands in the way."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.bridge.codes import EventType
from bot.bridge.observation import MAX_UNITS, Game, Observation
from bot.rules import Point, UnitOrder, UnitType, races, units
from bot.runtime.arrays import BoolGrid, FloatGrid, Ints
from bot.runtime.kernels import kernel
from bot.runtime.trace import Trace
from bot.terrain import Paths, Terrain
from bot.world.ledger import Holder, Ledger
from bot.world.query import IS_BYPRODUCT, Units
from bot.world.table import Rows, Side, Unit, absorb, fade

_BLOCKS = units.IS_BUILDING | units.IS_MINERAL
_IS_GEYSER = units.IS_REFINERY | units.type_mask(UnitType.VESPENE_GEYSER)


class Roster:
    """The part of `World` that remembers."""

    def __init__(self, game: Game, terrain: Terrain, paths: Paths, trace: Trace) -> None:
        self.game, self.terrain, self.paths, self.trace = game, terrain, paths, trace
        self.frame = 0
        self.ledger = Ledger()
        self.made = np.zeros(units.COUNT, np.int32)
        """How many of each type we have ever started."""
        self.born: list[Unit] = []
        """Our units that were started on this frame."""
        self.lost_value = self.killed_value = 0
        self.killed = np.zeros(units.COUNT, np.int32)
        self._by_id = Units.blank(MAX_UNITS)
        self.table = self._by_id.rows
        """Every unit's row, by id, for kernels. One that is not known has the side `NONE`."""
        self._side_of = self._by_id.side
        self._known = np.zeros(MAX_UNITS + 1, np.int32)
        """How many ids the table has in use, and then those ids in rising order."""
        self._changed = np.zeros(MAX_UNITS, np.int32)
        self._born_as: dict[int, int] = {}
        self._is_first_frame = True
        self._obstacles = set(game.map.neutrals["id"].tolist())
        self._geyser_at: dict[Point, int] = {
            (x, y): unit_id
            for unit_id, kind, x, y, _ in game.map.neutrals.tolist()
            if _IS_GEYSER[kind]
        }
        self._sides = np.full(12, Side.NEUTRAL, np.int32)
        self._sides[list(game.enemies)] = Side.ENEMY
        self._sides[list(game.allies)] = Side.ALLY
        self._sides[game.me] = Side.OWN

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickle makes copies of views."""
        vars(self).update(state)
        self.table, self._side_of = self._by_id.rows, self._by_id.side

    def unit(self, unit_id: int) -> Unit | None:
        """A living unit by id."""
        if 0 <= unit_id < MAX_UNITS and self._side_of.item(unit_id):
            return self._by_id[unit_id]
        return None

    def units(self, ids: NDArray[np.int32] | list[int] | tuple[int, ...]) -> Units:
        """The living units among these ids."""
        found = np.asarray(ids, np.intp)
        return self._by_id.take(found[self._side_of[found].nonzero()])

    def held(self, ids: NDArray[np.int32] | tuple[int, ...], holder: Holder) -> Units:
        """The living units among these ids that are in one holder's hands."""
        found = _held(self.table, self.ledger.holders, np.asarray(ids, np.int32), holder.value)
        return self._by_id.take(found)

    def _remember(
        self, seen: Observation, arms: list[FloatGrid], visible: BoolGrid, detected: BoolGrid
    ) -> None:
        if self.born:
            self.born = []
        table, known, changed, (ours, theirs) = self.table, self._known, self._changed, arms
        count = absorb(table, known, seen.units, self._sides, ours, theirs, self.frame, changed)
        for unit in self._by_id.take(changed[:count]) if count else ():
            self._meet(unit)
        for event in seen.events:
            if event.type == EventType.UNIT_DESTROY and (dead := self.unit(event.a)):
                self._bury(dead)
        count = fade(table, known, visible, detected, self.frame, changed)
        for unit in self._by_id.take(changed[:count]) if count else ():
            self._miss(unit)
        self._is_first_frame = False

    def _meet(self, unit: Unit) -> None:
        """A unit that is new, or has changed its form, its owner or its footing."""
        if unit.side == Side.OWN:
            self._count_birth(unit)
        if _IS_GEYSER[unit.type]:
            self._follow_geyser(unit)
        if units.IS_REFINERY[unit.type] or (
            unit.side == Side.NEUTRAL and not units.IS_ADDON[unit.type]
        ):
            return  # the terrain already has it, or its geyser
        self._unblock(unit.id)
        if _BLOCKS[unit.type] and not unit.flying:
            self._obstacles.add(unit.id)
            self.paths.add_obstacle(unit.id, unit.type, unit.at)

    def _count_birth(self, unit: Unit) -> None:
        """Count a unit once, when it is started, through eggs, siege mode and lifting off."""
        # For a frame or two, BWAPI's latency compensation shows an egg in its old form again.
        is_egg = races.IS_EGG[unit.type] or unit.order == UnitOrder.ZERG_UNIT_MORPH
        kind = int(races.USUAL_FORM[unit.build_type if is_egg else unit.type])
        if IS_BYPRODUCT[kind] or kind == UnitType.NONE or self._born_as.get(unit.id) == kind:
            return
        earlier, self._born_as[unit.id] = self._born_as.get(unit.id), kind
        if earlier is not None and units.BUILDER[earlier] == kind:
            return  # its morph was cancelled
        if races.HATCHES[kind] and not is_egg and not self._is_first_frame:
            return  # the second of a pair
        for _ in range(2 if is_egg and units.IS_PAIR[kind] else 1):
            self.made[kind] += 1
            self.born.append(unit._replace(type=kind))

    def _follow_geyser(self, unit: Unit) -> None:
        """A geyser is known by its place: a cancelled extractor gives it a new id."""
        old = self._geyser_at.get(unit.at, unit.id)
        was = self._by_id[old]
        if _IS_GEYSER[was.type] and was.last_seen == self.frame:
            return
        self._geyser_at[unit.at] = unit.id
        if _IS_GEYSER[was.type]:  # the old id may live on as the drone
            self._side_of[old] = Side.NONE
        for base in self.terrain.bases:
            base.geyser_ids = tuple(unit.id if i == old else i for i in base.geyser_ids)

    def _miss(self, unit: Unit) -> None:
        """A unit whose last known place has been seen empty."""
        if units.IS_REFINERY[unit.type] or unit.type == UnitType.VESPENE_GEYSER:
            return
        if _BLOCKS[unit.type] and not units.CAN_LIFT[unit.type]:
            self._bury(unit)
        elif unit.type == UnitType.SPIDER_MINE or IS_BYPRODUCT[unit.type]:
            self._side_of[unit.id] = Side.NONE
        else:
            self._unblock(unit.id)

    def _bury(self, unit: Unit) -> None:
        self._side_of[unit.id] = Side.NONE
        self._unblock(unit.id)
        self.ledger.release(unit.id)
        self._born_as.pop(unit.id, None)
        value = 0 if IS_BYPRODUCT[unit.type] else int(units.VALUE[unit.type])
        if unit.side == Side.ENEMY:
            self.killed_value += value
            self.killed[unit.type] += 1
        elif unit.side == Side.OWN and not _became_extractor(unit):
            self.lost_value += value
            if units.IS_BUILDING[unit.type]:
                self.trace.note("loss", f"lost {UnitType(unit.type).name.lower()}", unit.at)

    def _unblock(self, unit_id: int) -> None:
        if unit_id in self._obstacles:
            self._obstacles.remove(unit_id)
            self.paths.remove_obstacle(unit_id)


@kernel
def _held(table: Rows, holders: Ints, ids: Ints, holder: int) -> Ints:
    found, count = np.empty(len(ids), np.int32), 0
    for unit in ids:
        found[count] = unit
        count += 0 <= unit < len(table) and table[unit].side != 0 and holders[unit] == holder
    return found[:count]


def _became_extractor(unit: Unit) -> bool:
    """The geyser takes on the new form, and the game reports the drone as destroyed."""
    return unit.type == UnitType.DRONE and (
        unit.build_type == UnitType.EXTRACTOR or unit.order == UnitOrder.INCOMPLETE_BUILDING
    )
