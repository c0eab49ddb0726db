"""The searching boss: Monte Carlo tree search over a coarse model of the game."""

from bot.tactics.search.boss import SearchingBoss

__all__ = ["SearchingBoss"]
