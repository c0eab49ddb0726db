"""The unit boss: it carries out one squad's order at a time, and never coordinates squads.

The actions here work for any race, by the traits of its units. A race lists those that it wants,
among its own, in its `ACTIONS`.
"""

from bot.micro import (  # noqa: F401 (so that their kernels are compiled before a race is known)
    blocking,
    casting,
    counters,
    dodging,
    escorts,
    fighting,
    fleeing,
    flocking,
    hunting,
    marching,
    mines,
    moving,
    transport,
)
from bot.micro.boss import UnitBoss
from bot.micro.senses import When
from bot.micro.squad import Action, Squad
from bot.micro.triggers import action
from bot.runtime.compat import moved_names

__all__ = ["ACTIONS", "Action", "Squad", "UnitBoss", "When", "action"]
__getattr__ = moved_names(__name__)
