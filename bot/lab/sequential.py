"""A test that may be looked at after every game, and still keeps its error rate.

It bets on the scores: if their mean is m, no gambler who stakes a share of the purse on each being
above m, or below it, multiplies the purse by 20 more than one time in 20 (Ville's inequality).
The interval holds each m against which a few such gamblers have not, together, won that much.
"""

from collections.abc import Sequence

import numpy as np

ERROR_RATE = 0.05
_STAKES = np.array([0.1, 0.25, 0.45, 0.7, 0.9])[:, None]
_MEANS = np.linspace(0.0025, 0.9975, 399)
BETTER, WORSE, UNDECIDED = "better", "worse", "undecided"


class SequentialTest:
    """Takes leads from -1 to 1: the first player's points in a game, less the second's."""

    def __init__(self, leads: Sequence[float] = ()) -> None:
        self._purses = np.ones((2, len(_STAKES), len(_MEANS)))
        self._is_open = np.ones(len(_MEANS), np.bool_)
        self.leads: list[float] = []
        self.verdict = UNDECIDED
        for lead in leads:
            self.add(lead)

    def add(self, lead: float) -> None:
        self.leads.append(lead)
        excess = (lead + 1) / 2 - _MEANS
        self._purses[0] *= 1 + _STAKES * excess / _MEANS
        self._purses[1] *= 1 - _STAKES * excess / (1 - _MEANS)
        self._purses.clip(max=1e100, out=self._purses)
        self._is_open = self._purses.mean(axis=(0, 1)) < 1 / ERROR_RATE
        low, high = self.interval
        if self.verdict == UNDECIDED:
            self.verdict = BETTER if low > 0 else WORSE if high < 0 else UNDECIDED

    @property
    def interval(self) -> tuple[float, float]:
        """For the mean lead, at 95%."""
        leads = np.round(2 * _MEANS[self._is_open] - 1, 3).tolist()
        if not leads:  # so many equal results that the interval is finer than the grid
            leads = [round(float(np.mean(self.leads)), 3)]
        return min(leads), max(leads)
