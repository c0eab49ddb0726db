"""Queries over units that read like English: `enemies.of(ZERGLING).near(nexus.at, 320)`."""

import struct
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from numpy.typing import NDArray

from bot.rules import Point, UnitType, units
from bot.runtime.arrays import Bools, Floats, IntGrid, Ints, array_of
from bot.runtime.kernels import kernel, subroutine
from bot.runtime.records import Records
from bot.world.table import KNOWN, Unit

UnitRecords = Annotated[Records[Unit], array_of(KNOWN)]
"""`Units.rows`, for a kernel that only reads them."""

_BLOB = np.dtype((np.void, KNOWN.itemsize))
"""A row without its fields, which numpy selects ten times as fast."""
_ROW = struct.Struct("".join(KNOWN[name].char for name in Unit._fields) + "0i")
"""Unpacks a row three times as fast as numpy does."""
_as_unit: Callable[[tuple[Any, ...]], Unit] = partial(tuple.__new__, Unit)
_type_mask = cache(units.type_mask)
_MAX_HEALTH = np.maximum(units.MAX_HP + units.MAX_SHIELDS, 1).astype(np.float32)

IS_BYPRODUCT = units.IS_SPELL | units.type_mask(
    UnitType.LARVA,
    UnitType.EGG,
    UnitType.SCARAB,
    UnitType.INTERCEPTOR,
    UnitType.NUCLEAR_MISSILE,
    UnitType.SPECIAL_MAP_REVEALER,
)
"""Things that are neither commanded nor fought."""
IS_CHAFF = IS_BYPRODUCT
IS_SOLDIER = ~(
    IS_BYPRODUCT
    | units.IS_BUILDING
    | units.IS_WORKER
    | units.IS_POWERUP
    | units.type_mask(UnitType.OVERLORD, UnitType.SPIDER_MINE)
)


class Units:
    """A snapshot of some units. Each field of `Unit` is an array here: `units.x`, `units.idle`."""

    __slots__ = ("_blobs", "rows")

    def __init__(self, blobs: NDArray[np.void]) -> None:
        self._blobs = blobs
        self.rows: Any = np.frombuffer(blobs, KNOWN)

    @staticmethod
    def blank(count: int) -> "Units":
        """So many rows of zeros."""
        return Units(np.zeros(count, _BLOB))

    if TYPE_CHECKING:

        def __getattr__(self, field: str) -> NDArray[Any]: ...

    def __reduce__(self) -> tuple[type["Units"], tuple[NDArray[np.void]]]:
        """A copy's rows must stay a view of its blobs."""
        return Units, (self._blobs,)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Unit]:
        return map(_as_unit, _ROW.iter_unpack(self._blobs.data))

    def __getitem__(self, index: int | np.integer[Any]) -> Unit:
        return _as_unit(_ROW.unpack(self._blobs.item(index)))  # type: ignore[arg-type]

    def __add__(self, other: "Units") -> "Units":
        return Units(np.concatenate((self._blobs, other._blobs)))

    def where(self, mask: NDArray[np.bool_]) -> "Units":
        """Those for which an array of booleans is true: `army.where(army.energy > 75)`."""
        return Units(self._blobs.compress(mask))

    def take(self, indices: NDArray[Any]) -> "Units":
        """Those at these indices, in that order."""
        return Units(self._blobs.take(indices))

    def are(self, *types: int) -> NDArray[np.bool_]:
        """An array of booleans: whether each is of one of these types."""
        return _type_mask(*types).take(self.type)

    def of(self, *types: int) -> "Units":
        """Those of these types."""
        return Units(self._blobs[_type_mask(*types).take(self.rows["type"])])

    def without(self, *types: int) -> "Units":
        """Those of other types than these."""
        return self.where(~self.are(*types))

    def that(self, trait: NDArray[np.bool_]) -> "Units":
        """Those whose type has a trait: `that(units.IS_WORKER)`."""
        return Units(self._blobs[trait.take(self.rows["type"])])

    def near(self, point_px: Point, radius_px: float) -> "Units":
        """Those whose centre is within a radius of a point."""
        return Units(self._blobs[_near(self.rows, point_px[0], point_px[1], radius_px)])

    def near_any(self, others: "Units", radius_px: float) -> "Units":
        """Those within a radius of at least one of the others."""
        return Units(self._blobs[_near_any(self.rows, others.rows, radius_px)])

    def hurt_since(self, frame: int) -> "Units":
        """Those that have lost hit points or shields on that frame or later."""
        return self.where(self.hurt_frame >= frame)

    def seen_since(self, frame: int) -> "Units":
        """Those that have been in sight on that frame or later."""
        return self.where(self.last_seen >= frame)

    def health_below(self, share: float) -> "Units":
        """Those with less than a share of their hit points and shields."""
        return self.where(self.health < share)

    def nearest(self, point_px: Point) -> Unit | None:
        """The one nearest to a point, or None if there are none."""
        return self[self.distances_to(point_px).argmin()] if len(self.rows) else None

    def nearest_first(self, point_px: Point) -> "Units":
        """All of them, by rising distance from a point."""
        return self.take(self.distances_to(point_px).argsort(kind="stable"))

    def distances_to(self, point_px: Point) -> Floats:
        """From centre to centre."""
        return _distances(self.rows, point_px[0], point_px[1])

    def distances_to_nearest(self, others: "Units") -> Floats:
        """For each, the distance to the nearest of the others; inf if there are none."""
        return _nearest_distances(self.rows, others.rows)

    @property
    def finished(self) -> "Units":
        """Those that are fully built or trained."""
        return Units(self._blobs[self.rows["completed"]])

    @property
    def on_ground(self) -> "Units":
        """Those that do not fly."""
        return Units(self._blobs[~self.rows["flying"]])

    @property
    def armed(self) -> "Units":
        """Those that can attack as they stand."""
        return Units(self._blobs[_armed(self.rows)])

    @property
    def attackable(self) -> Bools:
        """An array of booleans: whether each is in sight, detected and not invincible."""
        return self.visible & ~(self.hidden | self.invincible)

    @property
    def health(self) -> Floats:
        """Hit points and shields, as a share of the maximum."""
        return _healths(self.rows)

    @property
    def value(self) -> int:
        """What they cost, in minerals plus gas."""
        return _totals(self.rows)[2]

    @property
    def points(self) -> NDArray[np.int32]:
        """An array with a row of x and y for each."""
        points = np.empty((len(self.rows), 2), np.int32)
        _copy_points(self.rows, points)
        return points

    @property
    def center(self) -> Point:
        """Their mean position. There must be at least one."""
        x, y, _ = _totals(self.rows)
        return x // len(self.rows), y // len(self.rows)

    def counts(self) -> NDArray[np.intp]:
        """How many there are, by type."""
        return np.bincount(self.type, minlength=units.COUNT)


for _field in Unit._fields:
    setattr(Units, _field, property(lambda self, field=_field: self.rows[field]))  # type: ignore[misc]


@kernel
def is_among(ids: Ints, others: Ints) -> Bools:
    """As `np.isin`, which is slow to set up for a few units' ids."""
    found = np.zeros(len(ids), np.bool_)
    for i in range(len(ids)):
        for other in others:
            found[i] |= ids[i] == other
    return found


@subroutine
def health_of(unit: Unit) -> float:
    """Hit points and shields, as a share of the maximum."""
    return (unit.hp + unit.shields) / _MAX_HEALTH[unit.type]


@subroutine
def distance_px(unit: Unit, x: float, y: float) -> float:
    """From a unit's centre to a point."""
    return np.sqrt((unit.x - x) ** 2 + (unit.y - y) ** 2)


@subroutine
def nearest_px(unit: Unit, others: UnitRecords) -> float:
    """From a unit's centre to that of the nearest of some others; inf if there are none."""
    least = np.inf
    for i in range(len(others)):
        least = min(least, (unit.x - others[i].x) ** 2 + (unit.y - others[i].y) ** 2)
    return np.sqrt(least)


@subroutine
def is_near_any(unit: Unit, others: UnitRecords, radius_px: float) -> bool:
    limit = radius_px * abs(radius_px)
    for i in range(len(others)):
        if (unit.x - others[i].x) ** 2 + (unit.y - others[i].y) ** 2 <= limit:
            return True
    return False


@kernel
def _distances(rows: UnitRecords, x: float, y: float) -> Floats:
    distances = np.empty(len(rows), np.float32)
    for i in range(len(rows)):
        distances[i] = distance_px(rows[i], x, y)
    return distances


@kernel
def _nearest_distances(rows: UnitRecords, others: UnitRecords) -> Floats:
    distances = np.empty(len(rows), np.float32)
    for i in range(len(rows)):
        distances[i] = nearest_px(rows[i], others)
    return distances


@kernel
def _near(rows: UnitRecords, x: float, y: float, radius_px: float) -> Bools:
    near = np.empty(len(rows), np.bool_)
    for i in range(len(rows)):
        near[i] = distance_px(rows[i], x, y) <= radius_px
    return near


@kernel
def _near_any(rows: UnitRecords, others: UnitRecords, radius_px: float) -> Bools:
    near = np.empty(len(rows), np.bool_)
    for i in range(len(rows)):
        near[i] = is_near_any(rows[i], others, radius_px)
    return near


@kernel
def _armed(rows: UnitRecords) -> Bools:
    armed = np.empty(len(rows), np.bool_)
    for i in range(len(rows)):
        armed[i] = rows[i].ground_dpf + rows[i].air_dpf > 0
    return armed


@kernel
def _healths(rows: UnitRecords) -> Floats:
    healths = np.empty(len(rows), np.float32)
    for i in range(len(rows)):
        healths[i] = health_of(rows[i])
    return healths


@kernel
def _totals(rows: UnitRecords) -> tuple[int, int, int]:
    """Of x, y and value."""
    x = y = value = 0
    for i in range(len(rows)):
        x, y, value = x + rows[i].x, y + rows[i].y, value + units.VALUE[rows[i].type]
    return x, y, value


@kernel
def _copy_points(rows: UnitRecords, points: IntGrid) -> None:
    for i in range(len(rows)):
        points[i, 0], points[i, 1] = rows[i].x, rows[i].y
