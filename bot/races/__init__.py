"""What is particular to each race. The core is handed these parts, and never imports them."""

from importlib import import_module
from typing import Any

from bot.rules import Race

_EXPORTS = {"economy": "RULES", "strategy": "PLAYBOOK", "tactics": "DOCTRINE", "micro": "ACTIONS"}


def part(race: Race, layer: str) -> Any:
    """What a race gives to `economy`, `strategy`, `tactics` or `micro`."""
    return getattr(import_module(f"{__name__}.{Race(race).name.lower()}.{layer}"), _EXPORTS[layer])
