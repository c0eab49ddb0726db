"""Money over the next half minute, so that saving for one thing delays others the least."""

import numpy as np

from bot.bridge.gate import Price

STEP_FRAMES = 8
HORIZON_FRAMES = 720
_FRAMES = np.arange(0, HORIZON_FRAMES + 1, STEP_FRAMES, dtype=np.float32)


class Purse:
    def __init__(self, minerals: int, gas: int, mineral_rate: float, gas_rate: float) -> None:
        self._minerals = minerals + mineral_rate * _FRAMES
        self._gas = gas + gas_rate * _FRAMES

    def frames_until(self, price: Price) -> int | None:
        """How soon this can be paid without delaying anything locked; None past the horizon."""
        step = max(_first_step(self._minerals, price.minerals), _first_step(self._gas, price.gas))
        return step * STEP_FRAMES if step < len(_FRAMES) else None

    def lock(self, price: Price, in_frames: int) -> None:
        """Set money aside for a purchase at that time."""
        step = -(-in_frames // STEP_FRAMES)
        self._minerals[step:] -= price.minerals
        self._gas[step:] -= price.gas

    def save_for(self, price: Price) -> None:
        """Keep whichever resource falls short for a purchase that lies beyond the horizon."""
        for balance, cost in ((self._minerals, price.minerals), (self._gas, price.gas)):
            if balance[-1] < cost:
                balance[-1] -= cost


def _first_step(balance: np.ndarray, cost: int) -> int:
    if not cost:
        return 0
    short = (balance < cost).nonzero()[0]
    return int(short[-1]) + 1 if len(short) else 0
