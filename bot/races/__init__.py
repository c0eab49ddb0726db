"""What is particular to each race. The core is handed these parts, and never imports them."""

from importlib import import_module
from typing import Any

from bot.rules import Race
from bot.rules.races import RACE_TYPES

_EXPORTS = {"economy": "RULES", "strategy": "PLAYBOOK", "tactics": "DOCTRINE", "micro": "ACTIONS"}


def part(race: Race, layer: str) -> Any:
    """What a race gives to `economy`, `strategy`, `tactics` or `micro`."""
    return getattr(import_module(f"{__name__}.{Race(race).name.lower()}.{layer}"), _EXPORTS[layer])


def load() -> None:
    """Import every part of every race."""
    for race in RACE_TYPES:
        for layer in _EXPORTS:
            part(race, layer)
