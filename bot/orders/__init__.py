"""The squad orders: all that the two bosses share."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules import Point
from bot.terrain import DistanceMap


@dataclass(frozen=True)
class Order:
    goal_px: Point
    route: DistanceMap | None
    """The way to the goal. Without one, units go straight there."""
    reason: str = field(default="", compare=False, kw_only=True)
    """Why, in plain words, for the log and the viewer."""

    @property
    def name(self) -> str:
        return type(self).__name__


@dataclass(frozen=True)
class Scout(Order):
    """Look at the goal, and stay alive."""


@dataclass(frozen=True)
class MoveSafely(Order):
    """Get there, fighting only what is in the way."""


@dataclass(frozen=True)
class Retreat(Order):
    """Get there, and do not turn to fight."""


@dataclass(frozen=True)
class AttackArea(Order):
    """Fight a way to the goal, and destroy what is there."""

    hurry: bool = False
    """Do not wait for stragglers."""
    boldness: float = 0.0
    """Added to the verdict on each fight."""


@dataclass(frozen=True)
class AttackUnits(AttackArea):
    """Destroy these units, which may be neutral."""

    unit_ids: tuple[int, ...] = ()


@dataclass(frozen=True)
class TakeFormation(Order):
    """Stand in an arc at the goal, and fight what comes within the radius."""

    facing_px: Point
    radius_px: int


@dataclass(frozen=True)
class DefendArea(TakeFormation):
    """The same, accepting a worse trade, since there is something to protect."""


@dataclass(frozen=True)
class HoldLine(DefendArea):
    """The same, with melee units blocking the line between these ends."""

    ends_px: tuple[Point, Point]


@dataclass(frozen=True)
class Drop(Order):
    """Load the squad into its transports, and unload it at the goal. An arbiter recalls there."""

    committed: bool = False
    """Land whatever the defence, as bombs do on a tank line that the army is attacking."""
    ferry: bool = False
    """Only carry: unload everything, and leave none of it to ride on."""


class Mission(NamedTuple):
    """A squad as the unit boss sees it."""

    squad: int
    unit_ids: tuple[int, ...]
    order: Order
