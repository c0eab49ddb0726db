"""What strategy asks of tactics, and what tactics asks in return."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules import Point, Tech, UnitType, Upgrade
from bot.world.home import Door


class Goal(enum.Enum):
    """What an intent is after."""

    DROP = "drop"
    """Fly a load to the mineral line that is worst defended, and again whenever there is one."""
    HARASS = "harass"
    """Go for workers wherever they are exposed, and leave when the defence is too strong."""
    HUNT = "hunt"
    """Go for flyers and stray units, such as overlords, away from their cover."""
    CONTAIN = "contain"
    """Stand outside the enemy's natural, and fight what comes out."""
    ATTACK = "attack"
    """Attack now, at any odds that are not hopeless."""


class Intent(NamedTuple):
    """A wish that the tactics boss carries out while it is in the stance, unless it is hopeless."""

    goal: Goal
    units: tuple[tuple[UnitType, int], ...] = ()
    """Who goes: each type with the number to wait for, or 0 for all that there are.

    With none, the whole army attacks or contains, and the race's doctrine picks for the rest. A
    drop takes the transports that it needs without their being named.
    """
    at_px: Point | None = None
    """Where, if not wherever looks best."""


class Need(NamedTuple):
    """A tool that the tactics boss asks strategy for. Its prerequisites are implied."""

    what: UnitType | Tech | Upgrade
    count: int  # type: ignore[assignment]
    """How many to have in all, or the level of an upgrade."""
    reason: str
    is_vital: bool = False
    """The enemy cannot be found or reached without it, so it comes before the rest of the army."""


@dataclass(frozen=True)
class Stance:
    """What strategy asks of tactics."""

    may_attack: bool = False
    """The army may move out if it is strong enough."""
    boldness: float = 1.0
    """Scales our strength when tactics weighs it against the enemy's."""
    shelter: bool = False
    """The army is too small to hold a choke, and should stay with the workers."""
    scout: bool = False
    """A worker can be spared for scouting."""
    next_base_px: Point | None = None
    """A base about to be taken, which the army should cover."""
    intents: tuple[Intent, ...] = ()
    """These go ahead even where `may_attack` is false, but not in `shelter`."""
    keep: Mapping[int, int] = field(default_factory=dict, hash=False)
    """How many of a type stay as they are, rather than merge or morph."""
    expendable: Mapping[UnitType, int] = field(default_factory=dict, hash=False)
    """How many of a type to throw at the enemy, so that their supply is freed."""
    door: Door | None = None
    """The gap in our wall, which the army holds while it is at that base."""
