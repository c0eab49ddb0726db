"""Queries over units that read like English: `enemies.of(ZERGLING).near(nexus.at, 320)`."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from bot.rules import Point, UnitType, units
from bot.runtime.arrays import Bools, Floats
from bot.runtime.kernels import kernel
from bot.world.table import KNOWN, Rows, Unit

_BLOB = np.dtype((np.void, KNOWN.itemsize))
"""A row without its fields, which numpy selects ten times as fast."""
_type_mask = cache(units.type_mask)
_MAX_HEALTH = np.maximum(units.MAX_HP + units.MAX_SHIELDS, 1).astype(np.float32)

IS_CHAFF = units.IS_SPELL | units.type_mask(
    UnitType.LARVA,
    UnitType.EGG,
    UnitType.SCARAB,
    UnitType.INTERCEPTOR,
    UnitType.NUCLEAR_MISSILE,
    UnitType.SPECIAL_MAP_REVEALER,
)
"""Things that are neither commanded nor fought."""
IS_SOLDIER = ~(
    IS_CHAFF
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
        self.rows: Rows = np.frombuffer(blobs, KNOWN)

    @staticmethod
    def blank(count: int) -> "Units":
        return Units(np.zeros(count, _BLOB))

    if TYPE_CHECKING:

        def __getattr__(self, field: str) -> NDArray[Any]: ...

    def __reduce__(self) -> tuple[type["Units"], tuple[NDArray[np.void]]]:
        """A copy's rows must stay a view of its blobs."""
        return Units, (self._blobs,)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Unit]:
        return map(Unit._make, self.rows.tolist())

    def __getitem__(self, index: int | np.integer[Any]) -> Unit:
        return Unit._make(self.rows.item(index))

    def __add__(self, other: "Units") -> "Units":
        return Units(np.concatenate((self._blobs, other._blobs)))

    def where(self, mask: NDArray[np.bool_]) -> "Units":
        return Units(self._blobs.compress(mask))

    def take(self, indices: NDArray[Any]) -> "Units":
        return Units(self._blobs.take(indices))

    def are(self, *types: int) -> NDArray[np.bool_]:
        return _type_mask(*types).take(self.type)

    def of(self, *types: int) -> "Units":
        return self.where(self.are(*types))

    def without(self, *types: int) -> "Units":
        return self.where(~self.are(*types))

    def that(self, trait: NDArray[np.bool_]) -> "Units":
        """Those whose type has a trait: `that(units.IS_WORKER)`."""
        return self.where(trait.take(self.type))

    def near(self, point_px: Point, radius_px: float) -> "Units":
        return self.where(self.distances_to(point_px) <= radius_px)

    def near_any(self, others: "Units", radius_px: float) -> "Units":
        return self.where(self.distances_to_nearest(others) <= radius_px)

    def hurt_since(self, frame: int) -> "Units":
        return self.where(self.hurt_frame >= frame)

    def seen_since(self, frame: int) -> "Units":
        return self.where(self.last_seen >= frame)

    def health_below(self, share: float) -> "Units":
        return self.where(self.health < share)

    def nearest(self, point_px: Point) -> Unit | None:
        return self[self.distances_to(point_px).argmin()] if len(self.rows) else None

    def nearest_first(self, point_px: Point) -> "Units":
        return self.take(self.distances_to(point_px).argsort(kind="stable"))

    def distances_to(self, point_px: Point) -> Floats:
        """From centre to centre."""
        return _distances(self.rows, point_px[0], point_px[1])

    def distances_to_nearest(self, others: "Units") -> Floats:
        return _nearest_distances(self.rows, others.rows)

    @property
    def finished(self) -> "Units":
        return self.where(self.completed)

    @property
    def on_ground(self) -> "Units":
        return self.where(~self.flying)

    @property
    def armed(self) -> "Units":
        return self.where(self.ground_dpf + self.air_dpf > 0)

    @property
    def attackable(self) -> Bools:
        return self.visible & ~(self.hidden | self.invincible)

    @property
    def health(self) -> Floats:
        """Hit points and shields, as a share of the maximum."""
        return (self.hp + self.shields).astype(np.float32) / _MAX_HEALTH.take(self.type)

    @property
    def value(self) -> int:
        """What they cost, in minerals plus gas."""
        return sum(units.VALUE.take(self.type).tolist())

    @property
    def points(self) -> NDArray[np.int32]:
        points = np.empty((len(self.rows), 2), np.int32)
        points[:, 0], points[:, 1] = self.x, self.y
        return points

    @property
    def center(self) -> Point:
        return sum(self.x.tolist()) // len(self.rows), sum(self.y.tolist()) // len(self.rows)

    def counts(self) -> NDArray[np.intp]:
        """How many there are, by type."""
        return np.bincount(self.type, minlength=units.COUNT)


for _field in Unit._fields:
    setattr(Units, _field, property(lambda self, field=_field: self.rows[field]))  # type: ignore[misc]


@kernel
def _distances(rows: Rows, x: float, y: float) -> Floats:
    distances = np.empty(len(rows), np.float32)
    for i in range(len(rows)):
        distances[i] = np.sqrt((rows[i].x - x) ** 2 + (rows[i].y - y) ** 2)
    return distances


@kernel
def _nearest_distances(rows: Rows, others: Rows) -> Floats:
    distances = np.empty(len(rows), np.float32)
    for i in range(len(rows)):
        least = np.inf
        for j in range(len(others)):
            least = min(least, (rows[i].x - others[j].x) ** 2 + (rows[i].y - others[j].y) ** 2)
        distances[i] = np.sqrt(least)
    return distances
