"""A strategy and its steps, once they have been read."""

import enum
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.economy import Buyable, Place
from bot.rules import Race, UnitType
from bot.world.stance import Intent

BASES = ("main", "natural", "third", "fourth", "fifth", "sixth")
"""Our bases, by the order in which they are taken."""


class Cue(enum.Enum):
    """A step that buys nothing."""

    SCOUT = enum.auto()
    CUT_WORKERS = enum.auto()
    RESUME_WORKERS = enum.auto()
    CUT_ARMY = enum.auto()
    RESUME_ARMY = enum.auto()
    CUT_GAS = enum.auto()
    RESUME_GAS = enum.auto()


class AtTime(NamedTuple):
    """`6:30`"""

    frame: int


class AtBank(NamedTuple):
    """`@150 gas`"""

    minerals: int
    gas: int


class AtShare(NamedTuple):
    """`@100% core`: that much of the `total`th of something has been made."""

    share: float
    what: Buyable
    total: int


Trigger = AtTime | AtBank | AtShare


@dataclass(frozen=True)
class Step:
    supply: int
    """The supply that it waits for, as the game displays it; 0 for none."""
    what: Buyable | Cue | Intent
    total: int = 0
    """How many of it the file has asked for up to here, with what a game starts with.

    For an upgrade that is its level, and for an expansion the number of bases.
    """
    place: Place | None = None
    base: int | None = None
    """An index into `BASES`."""
    trigger: Trigger | None = None
    expands: bool = False
    scouts: bool = False
    """Its remark sends a scout."""
    text: str = field(default="", compare=False)
    """As it was written."""


@dataclass(frozen=True)
class Strategy:
    """One file of the catalog. Its fields are the file's keys."""

    name: str
    against: frozenset[Race] = frozenset()
    prior: float = 0.5
    opening: tuple[Step, ...] = ()
    later: tuple[Step, ...] = ()
    then: str | None = None
    army: dict[UnitType, float] = field(default_factory=dict)
    keep: dict[UnitType, int] = field(default_factory=dict)
    attack: dict[UnitType, int] = field(default_factory=dict)
    boldness: float = 1.0
    switch: dict[str, str] = field(default_factory=dict)
    """By the sign's name."""
