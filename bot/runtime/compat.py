"""Keeps programs written for an earlier release working. Nothing new should need it."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

_MOVED: dict[str, str] = {
    "bot.micro.ACTIONS": "bot.races.protoss.micro.ACTIONS",
    "bot.world.Opponent": "bot.assessment.Assessment",
    "bot.world.Sign": "bot.assessment.Sign",
}
"""Where each released name lives now."""


def moved_names(module: str) -> Callable[[str], Any]:
    """A `__getattr__` for a module that has given released names to another."""

    def find(name: str) -> Any:
        if f"{module}.{name}" not in _MOVED:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        owner, _, new_name = _MOVED[f"{module}.{name}"].rpartition(".")
        return getattr(import_module(owner), new_name)

    return find


def race_part(race: int, layer: str) -> Any:
    """What a race gives to a layer that was made without it, as released callers make them."""
    return import_module("bot.races").part(race, layer)


def default_bot() -> Any:
    """The class that an `Agent` plays when it is given none."""
    return import_module("bot.api.praetor").Praetor


def bots_part(name: str) -> Any:
    """An attribute of `Agent` that now belongs to its bot."""
    return property(
        lambda agent: getattr(agent.bot, name), lambda agent, part: setattr(agent.bot, name, part)
    )
