"""How often a squad is controlled: as often as something new can have happened to it."""

from bot.micro.senses import When
from bot.micro.squad import Squad
from bot.orders import HoldLine, MoveSafely, Order, Retreat, Scout, TakeFormation
from bot.rules import UnitType

CALM_FRAMES = 8
"""With no enemy in sight."""
WARY_FRAMES = 4
"""With one in sight. The engine follows a target or a waypoint by itself for that long."""
DUEL_FRAMES = 2
"""While ranged units step between their shots, or something may explode."""
LONE_FRAMES = 16
"""For one or two units with no enemy near. An enemy or a new order wakes them."""
SETTLED_FRAMES = 48
"""While it stands still where it should, with no enemy near. Any change wakes it."""
LONE_UNITS, _CROWD_UNITS = 2, 12
_PLAIN_WARY_FRAMES = 3
_EXPLOSIVE = (UnitType.SPIDER_MINE, UnitType.REAVER, UnitType.LURKER, UnitType.SCOURGE)  # enemies
_IN_SIGHT, _DUEL = int(When.ENEMY_IN_SIGHT), int(When.TRADING_SHOTS | When.PRESSED)
_PRESSED = int(When.PRESSED | When.ENEMY_HIDDEN)


def frames_between_controls(squad: Squad, reaction_frames: int, is_declared: bool) -> int:
    """For a squad whose actions have just run. `is_declared` says that all have triggers.

    An action without them may want any frame of a fight.
    """
    flags = squad.flags
    if not (flags & _IN_SIGHT or squad.is_dodging):
        return CALM_FRAMES
    if not flags & _PRESSED and not squad.is_dodging:
        is_watching = isinstance(squad.order, Scout) and not flags & When.ENEMY_ARMED
        return (CALM_FRAMES if is_watching else WARY_FRAMES) if is_declared else _PLAIN_WARY_FRAMES
    if not is_declared or (squad.is_dodging and len(squad.units) < _CROWD_UNITS):
        return reaction_frames
    is_duel = squad.is_dodging or flags & _DUEL == _DUEL or squad.faces(*_EXPLOSIVE)
    return max(reaction_frames, DUEL_FRAMES if is_duel else WARY_FRAMES)


def can_settle(order: Order) -> bool:
    """Whether a squad that stands still under this order has nothing left to do."""
    waits = isinstance(order, TakeFormation | MoveSafely | Retreat | Scout)
    return waits and not isinstance(order, HoldLine)
