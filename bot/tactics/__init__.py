"""The tactics boss: it forms squads and gives them orders, and never commands a unit."""

from bot.tactics.boss import TacticsBoss

__all__ = ["TacticsBoss"]
