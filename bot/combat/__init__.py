"""The fight simulator and target selection.

Both are imported when first asked for, so that a bot compiles only the kernels that it uses.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bot.combat.fighters import FIGHTER, Army, Gap, Outcome
from bot.combat.tables import Profile, matchups, profile
from bot.combat.verdict import Verdict, advantage

if TYPE_CHECKING:
    from bot.combat.simulator import simulate
    from bot.combat.targeting import DEFAULT_EVALUATIONS, METHODS, choose_targets, evaluation_ms

__all__ = [
    "DEFAULT_EVALUATIONS",
    "FIGHTER",
    "METHODS",
    "Army",
    "Gap",
    "Outcome",
    "Profile",
    "Verdict",
    "advantage",
    "choose_targets",
    "evaluation_ms",
    "matchups",
    "profile",
    "simulate",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "simulator" if name == "simulate" else "targeting"
    return getattr(import_module(f"{__name__}.{module}"), name)
