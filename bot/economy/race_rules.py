"""What a race tells the economy. All else comes from the tables in `bot.rules`."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.economy.wishes import Place, Rule
from bot.rules import UnitType

ANYWHERE = Place(
    "anywhere", (Rule("near", "main", 1), Rule("far", "ramp", 0.2), Rule("beyond", "minerals", 6.5))
)
"""In the main, leaving room for towers by the mineral line."""


class Builder(enum.Enum):
    """What becomes of a worker once it has started a building."""

    LEAVES = enum.auto()
    STAYS = enum.auto()
    """It works until the building is finished, and is replaced if it dies or is badly hurt."""
    IS_USED_UP = enum.auto()


@dataclass(frozen=True)
class WallRules:
    """What the search for a wall may use. `X @ wall` then puts each X in its slot."""

    pieces: tuple[UnitType, ...]
    """The buildings that may form it. One that it does not need gets a slot behind it."""
    tower: UnitType
    towers: int
    """How many slots to keep for towers that cover the door."""
    at: tuple[str, ...]
    """Where to try, in order: `natural` and `ramp`."""
    extras: tuple[UnitType, ...] = ()
    """More that it may use if it must. These take their slots even when no place is named."""


@dataclass(frozen=True)
class EconomyRules:
    """A race's `economy.RULES`.

    The tables already say what makes what, and the economy follows them for any race: it morphs
    larvae, units and buildings, adds add-ons, and builds on creep or in a pylon's field.
    """

    builder: Builder
    towers: tuple[UnitType, ...]
    """Buildings that are useless elsewhere: each waits for its place, and may take a tight site."""
    power: UnitType | None = None
    """What powers other buildings. One is added where a wish's place has no power."""
    roomy: UnitType | None = None
    """The large building for which a source of power should have room."""
    anywhere: Place = ANYWHERE
    """Where a building goes when its wish names no place, or that place is full."""
    places: Mapping[UnitType, Place] = field(default_factory=dict)
    """Where a type goes when its wish names no place, if not `anywhere`."""
    wall: WallRules | None = None
    macro_depots: bool = False
    """Whether a depot that is wished for with no base goes in the main, to produce there."""
    repair_crews: Mapping[UnitType, int] | None = None
    """None if workers cannot repair. Else the types that get a crew, even under fire, and its size.

    Any other building or machine at home gets one worker, once it is safe.
    """
    worker_strength: float = 1.0
    """A worker's worth in a fight, in probes."""
