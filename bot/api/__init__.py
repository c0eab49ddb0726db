"""The face for people who write bots. They import these names from `bot` itself."""

from bot.api.base import Bot
from bot.api.loading import load_bot

__all__ = ["Bot", "load_bot"]
