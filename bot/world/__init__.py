"""What the bot believes."""

from bot.world.ledger import Holder
from bot.world.opponent import Opponent
from bot.world.query import Units
from bot.world.signs import Sign
from bot.world.stance import Stance
from bot.world.table import Unit
from bot.world.world import World

__all__ = ["Holder", "Opponent", "Sign", "Stance", "Unit", "Units", "World"]
