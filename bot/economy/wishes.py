"""What plans ask of the economy. Wishes are made afresh on each pass, so losses are made good."""

from typing import NamedTuple

from bot.rules import Tech, UnitType, Upgrade
from bot.terrain import Base

Buyable = UnitType | Tech | Upgrade

LANDMARKS = ("base", "minerals", "main", "natural", "ramp", "front", "center", "enemy", "unpowered")


class Rule(NamedTuple):
    """`within` and `beyond` are hard, in tiles; `near` and `far` are weights; `in` is an area."""

    kind: str
    landmark: str
    amount: float = 0


class Place(NamedTuple):
    name: str
    rules: tuple[Rule, ...]
    walls: bool = False
    """Large buildings go where they narrow the natural's choke the most."""


class Wish(NamedTuple):
    """To have `total` of something, counting those under way. For an upgrade, that is its level."""

    what: Buyable
    total: int = 1
    place: Place | None = None
    base: Base | None = None
    """The base that a nexus is for, or that the landmarks `base` and `minerals` refer to."""
    optional: bool = False
    """Bought only with money that is in hand, and never saved for."""
