"""What a group of units is told to do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.rules import Point, Tech, UnitType


@dataclass(frozen=True)
class Cue:
    """An order to some groups: a squad order on our side, and a script on theirs."""

    do: str
    who: tuple[str, ...]
    frame: int = 0
    to_px: Point | None = None
    targets: tuple[UnitType, ...] = ()
    within_px: int | None = None
    """A script applies only to units that see one of ours this near."""
    tech: Tech = Tech.NONE
    details: Mapping[str, Any] = field(default_factory=dict)
    """A squad order's other fields, or the `type` that a script builds."""
