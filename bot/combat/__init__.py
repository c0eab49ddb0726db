"""The fight simulator and target selection."""

from bot.combat.fighters import FIGHTER, Army, Gap, Outcome
from bot.combat.simulator import simulate
from bot.combat.tables import Profile, matchups, profile
from bot.combat.targeting import DEFAULT_EVALUATIONS, METHODS, choose_targets, evaluation_ms
from bot.combat.verdict import Verdict

__all__ = [
    "DEFAULT_EVALUATIONS",
    "FIGHTER",
    "METHODS",
    "Army",
    "Gap",
    "Outcome",
    "Profile",
    "Verdict",
    "choose_targets",
    "evaluation_ms",
    "matchups",
    "profile",
    "simulate",
]
