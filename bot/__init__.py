"""Praetor, a bot for StarCraft: Brood War, and the parts for writing your own.

Each name here is imported when it is first used, so that `import bot` loads nothing heavy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.api.base import Bot
    from bot.api.mistakes import BotError
    from bot.api.praetor import Praetor
    from bot.rules import Point, Race, Tech, UnitType, Upgrade
    from bot.runtime.trace import Color
    from bot.world import Unit, Units

__version__ = "0.2.0"
__all__ = [
    "Bot",
    "BotError",
    "Color",
    "Point",
    "Praetor",
    "Race",
    "Tech",
    "Unit",
    "UnitType",
    "Units",
    "Upgrade",
]

_HOMES = {
    "bot.api.base": "Bot",
    "bot.api.mistakes": "BotError",
    "bot.api.praetor": "Praetor",
    "bot.rules": "Point Race Tech UnitType Upgrade",
    "bot.runtime.trace": "Color",
    "bot.world": "Unit Units",
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(module), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
