"""What a race tells the tactics boss: which of its units fill each part."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.assessment import CustomSign
from bot.rules import Tech, UnitType, Upgrade

Tool = tuple[UnitType | Tech | Upgrade, int]
"""Something to ask strategy for, with the count or level wanted."""


class Spell(NamedTuple):
    """A caster, and a spell that the tactics boss can build a plan on."""

    caster: UnitType
    tech: Tech


@dataclass(frozen=True)
class Doctrine:
    """A race's units by their part in tactics. `bot.races.NAME.tactics.DOCTRINE` is one.

    The transport is `world.types.transport`. A part that is left empty takes its plans away, and
    nothing else. Soldiers that have no part here march with the army.
    """

    detector: UnitType
    """Follows the army, goes with the guards against a cloaked raid, and scouts when spare.

    If it is no soldier, as an overlord is not, two go with the army and the rest watch our bases.
    """
    air_scouts: tuple[UnitType, ...]
    """Flyers that may look where walkers cannot, the best first. The first is asked for."""
    air_force: tuple[Tool, ...]
    """What destroys buildings on an island, or lifted ones. It is asked for when needed."""
    line: tuple[UnitType, ...]
    """The ordinary fighters, from which a wing or a guard is split off."""
    transport_needs: tuple[Upgrade, ...] = ()
    """Without these the transport carries nothing."""
    cargo: tuple[UnitType, ...] = ()
    """What is dropped on workers, the best first. One of the first is a load; others must fill."""
    bombs: tuple[UnitType, ...] = ()
    """What is dropped on top of sieged tanks as the army goes in."""
    raiders: tuple[UnitType, ...] = ()
    """Cloaked units, which go their own way to wherever there is no detection."""
    harassers: tuple[UnitType, ...] = ()
    """What goes for workers on a `harass` that names no units, and on the search's raids."""
    hunters: tuple[UnitType, ...] = ()
    """Flyers that hunt other flyers, once enough of them have gathered."""
    bombers: tuple[UnitType, ...] = ()
    """Flyers that can strike a base alone, where the army cannot go."""
    slow: tuple[UnitType, ...] = ()
    """The army marches at their pace, unless it has a transport for them."""
    recall: Spell | None = None
    """Brings an army to its caster."""
    disable: Spell | None = None
    """Takes the back row of a dug-in line out of a fight."""
    siege_breakers: tuple[Tool, ...] = ()
    """Asked for, in this order, while a dug-in enemy is too dear to attack."""
    signs: tuple[CustomSign, ...] = ()
    """What this race looks out for, besides the common signs."""
