"""The plans that hold for any race. Each turns the situation into wishes."""

from typing import TypeVar

from bot.strategy.playbook import Plan

P = TypeVar("P", bound=Plan)


def unhurried(plan: P) -> P:
    """Marks a plan that is asked only every few seconds. In between, its last wishes stand."""
    vars(plan)["is_unhurried"] = True
    return plan
