"""Workers, production and building placement."""

from bot.economy.economy import Economy
from bot.economy.wishes import LANDMARKS, Buyable, Place, Rule, Wish

__all__ = ["LANDMARKS", "Buyable", "Economy", "Place", "Rule", "Wish"]
