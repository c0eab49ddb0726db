"""The unit boss: it carries out one squad's order at a time, and never coordinates squads."""

from bot.micro.actions import ACTIONS
from bot.micro.boss import UnitBoss

__all__ = ["ACTIONS", "UnitBoss"]
