"""Elo ratings from the results of any pairings."""

import math
from collections.abc import Sequence

import numpy as np

_ELO_PER_LOGIT = 400 / math.log(10)
_PRIOR_ELO = 400
"""The spread expected before any game. It keeps the rating of an unbeaten player finite."""
_Z_95 = 1.96


def rate(games: Sequence[tuple[str, str, float]]) -> dict[str, tuple[int, int, int]]:
    """(rating, low, high) by name, from (first, second, the first's score). The mean is 0.

    It is the posterior of a Bradley-Terry model, with its 95% interval.
    """
    import choix

    names = sorted({name for first, second, _ in games for name in (first, second)})
    if not names:
        return {}
    # choix has no draws, so a game is two halves. That doubles the evidence, which is undone below.
    halves = []
    for first, second, score in games:
        pair = names.index(first), names.index(second)
        halves += [pair if score > 0 else pair[::-1], pair if score == 1 else pair[::-1]]
    precision = 2 * (_ELO_PER_LOGIT / _PRIOR_ELO) ** 2
    mean, covariance = choix.ep_pairwise(len(names), halves, precision, max_iter=1000)
    centre = np.eye(len(names)) - 1 / len(names)
    ratings = centre @ mean * _ELO_PER_LOGIT
    reaches = _Z_95 * np.sqrt(2 * np.diag(centre @ covariance @ centre)) * _ELO_PER_LOGIT
    return {
        name: (round(rating), round(rating - reach), round(rating + reach))
        for name, rating, reach in zip(names, ratings, reaches, strict=True)
    }
