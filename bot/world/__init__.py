"""What the bot has seen."""

from bot.runtime.compat import moved_names
from bot.world.ledger import Holder
from bot.world.query import Units
from bot.world.stance import Goal, Intent, Need, Stance
from bot.world.table import Unit
from bot.world.world import World

__all__ = ["Goal", "Holder", "Intent", "Need", "Stance", "Unit", "Units", "World"]
__all__ += ["Opponent", "Sign"]
__getattr__ = moved_names(__name__)
