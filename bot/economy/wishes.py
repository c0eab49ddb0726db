"""What plans ask of the economy. Wishes are made afresh on each pass, so losses are made good."""

from typing import NamedTuple

from bot.rules import Point, Tech, UnitType, Upgrade
from bot.terrain import Base

Buyable = UnitType | Tech | Upgrade

LANDMARKS = ("base", "minerals", "main", "natural", "ramp", "front", "center", "enemy", "unpowered")


class Rule(NamedTuple):
    """`within` and `beyond` are hard, in tiles; `near` and `far` are weights; `in` is an area."""

    kind: str
    landmark: str | Point
    """One of `LANDMARKS`, or a point in pixels."""
    amount: float = 0


class Place(NamedTuple):
    name: str
    rules: tuple[Rule, ...]
    walls: bool = False
    """A building takes its slot in our wall, if it has one. The rules are for those with none."""


WishKey = tuple[type, int, Place | None, Base | None]


class Wish(NamedTuple):
    """To have `total` of something, counting those under way. For an upgrade, that is its level."""

    what: Buyable
    total: int = 1
    place: Place | None = None
    base: Base | None = None
    """The base that a depot, a refinery or a unit is for, and that `base` and `minerals` mean."""
    optional: bool = False
    """Bought only with money that is in hand, and never saved for."""
    after_frames: int = 0
    """It is not started for this long, but its money, its producer and its builder are readied."""

    @property
    def key(self) -> WishKey:
        """The same for wishes that differ only in number."""
        return type(self.what), self.what, self.place, self.base
