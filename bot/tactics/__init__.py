"""The tactics boss: it forms squads and gives them orders, and never commands a unit."""

from bot.tactics.boss import TacticsBoss
from bot.tactics.doctrine import Doctrine, Spell
from bot.tactics.squads import Squad

__all__ = ["Doctrine", "Spell", "Squad", "TacticsBoss"]
