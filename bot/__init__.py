"""Praetor, a bot for StarCraft: Brood War, and the parts for writing your own.

Each name here is imported when it is first used, so that `import bot` loads nothing heavy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.api.base import Bot
    from bot.api.mistakes import BotError
    from bot.api.praetor import Praetor
    from bot.assessment import CustomSign, Sign
    from bot.economy import Wish
    from bot.matches.from_script import run_game
    from bot.micro import Squad, UnitBoss, When, action
    from bot.rules import Point, Race, Tech, UnitType, Upgrade
    from bot.runtime.kernels import kernel
    from bot.runtime.trace import Color
    from bot.strategy import Situation
    from bot.tactics import TacticsBoss
    from bot.world import Unit, Units, World

__version__ = "0.2.0"
__all__ = [
    "Bot",
    "BotError",
    "Color",
    "CustomSign",
    "Point",
    "Praetor",
    "Race",
    "Sign",
    "Situation",
    "Squad",
    "TacticsBoss",
    "Tech",
    "Unit",
    "UnitBoss",
    "UnitType",
    "Units",
    "Upgrade",
    "When",
    "Wish",
    "World",
    "action",
    "kernel",
    "run_game",
]

_HOMES = {
    "bot.api.base": "Bot",
    "bot.api.mistakes": "BotError",
    "bot.api.praetor": "Praetor",
    "bot.assessment": "CustomSign Sign",
    "bot.economy": "Wish",
    "bot.matches.from_script": "run_game",
    "bot.micro": "Squad UnitBoss When action",
    "bot.rules": "Point Race Tech UnitType Upgrade",
    "bot.runtime.kernels": "kernel",
    "bot.runtime.trace": "Color",
    "bot.strategy": "Situation",
    "bot.tactics": "TacticsBoss",
    "bot.world": "Unit Units World",
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(module), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
