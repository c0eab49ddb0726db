"""The chance of winning: a logistic model, which `scripts/fit_games.py` fits to games.

The assessment applies it to the game, and the search to the end of each playout.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from bot.assessment import fitted
from bot.runtime.kernels import subroutine

FEATURES = ("army", "workers", "bases", "trade", "bias")
WEIGHTS = np.array([fitted.GAMES["chance"][name] for name in FEATURES], np.float64)
ARMY_FLOOR = 1000.0
"""Added to both armies, since a side with no army can soon have a small one."""
_WORKERS_FLOOR = 6.0
_BASES_FLOOR = 0.5
_STAKE_FLOOR = 2000.0


class Standing(NamedTuple):
    """What one side has, as far as we know."""

    army: float
    """Its strength, in resources."""
    workers: float
    bases: float
    lost: float
    """The cost of all that it has lost."""


@subroutine
def features(ours: Any, theirs: Any) -> tuple[float, float, float, float, float]:
    """From two tuples in the order of `Standing`."""
    return (
        math.log((ours[0] + ARMY_FLOOR) / (theirs[0] + ARMY_FLOOR)),
        math.log((ours[1] + _WORKERS_FLOOR) / (theirs[1] + _WORKERS_FLOOR)),
        math.log((ours[2] + _BASES_FLOOR) / (theirs[2] + _BASES_FLOOR)),
        (theirs[3] - ours[3]) / (ours[3] + theirs[3] + ours[0] + theirs[0] + _STAKE_FLOOR),
        1.0,
    )


@subroutine
def log_odds(weights: Any, ours: Any, theirs: Any) -> float:
    found, total = features(ours, theirs), 0.0
    for index in range(len(found)):
        total += weights[index] * found[index]
    return total


def chance_of_winning(ours: Standing, theirs: Standing) -> float:
    return 1 / (1 + math.exp(-log_odds(WEIGHTS, ours, theirs)))
