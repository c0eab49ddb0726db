"""What strategy asks of tactics."""

from dataclasses import dataclass

from bot.rules import Point


@dataclass(frozen=True)
class Stance:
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
