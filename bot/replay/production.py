"""How long our producers stood idle, and when supply held them up."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bot.bridge.observation import Stock
from bot.replay.names import type_name
from bot.rules import UnitType, units
from bot.rules.races import MAX_SUPPLY, forms_of

_MOST_LARVAE = 3
"""A hatchery with this many makes no more, and so counts as idle."""
_MAKERS = np.where(units.BUILDER == UnitType.LARVA, UnitType.HATCHERY, units.BUILDER)
_PRICES = {
    maker: [
        (int(units.MINERALS[kind]), int(units.GAS[kind]), int(units.SUPPLY[kind] * count))
        for kind, count in enumerate(1 + units.IS_PAIR)
        if _MAKERS[kind] == maker and units.SUPPLY[kind] > 0
    ]
    for maker in np.flatnonzero(units.IS_BUILDING).tolist()
}
"""The minerals, gas and supply of each unit that a building makes."""
_IS_HATCHERY = units.type_mask(*forms_of(UnitType.HATCHERY))
_HAS_QUEUE = units.type_mask(*filter(_PRICES.get, _PRICES)) & ~_IS_HATCHERY & ~units.IS_ADDON


@dataclass
class Idleness:
    """In frames, added up over the finished buildings of one type."""

    standing: int = 0
    idle: int = 0
    could_pay: int = 0
    """Idle although the bank and the supply allowed one of its units."""


class Production:
    def __init__(self) -> None:
        self.idleness: dict[str, Idleness] = {}
        self.supply_blocks: list[list[int]] = []
        """Start and end frames, while an idle building had no room for any of its units."""
        self._frame = 0

    def sample(self, frame: int, stock: Stock, ours: NDArray[np.void]) -> None:
        """Take our units as they are now to have been so since the sample before."""
        since, self._frame = self._frame, frame
        room = stock.supply_total - stock.supply_used
        blocked = room < 0
        for kind, is_busy in _producers(ours):
            idleness = self.idleness.setdefault(type_name(kind), Idleness())
            idleness.standing += frame - since
            if not is_busy:
                fitting = [price for price in _PRICES[kind] if price[2] <= room]
                can_pay = any(m <= stock.minerals and g <= stock.gas for m, g, _ in fitting)
                idleness.idle += frame - since
                idleness.could_pay += (frame - since) * can_pay
                blocked |= not fitting
        if blocked and stock.supply_total < MAX_SUPPLY:
            if not self.supply_blocks or self.supply_blocks[-1][1] != since:
                self.supply_blocks.append([since, frame])
            self.supply_blocks[-1][1] = frame


def _producers(ours: NDArray[np.void]) -> list[tuple[int, bool]]:
    """The type of each, and whether it is busy."""
    kinds, stands = ours["type"], ours["completed"] & ~ours["lifted"]
    queued = _HAS_QUEUE[kinds] & stands
    is_busy = (ours["queue_length"] > 0) | (ours["work_frames_left"] > 0)
    hatcheries = np.count_nonzero(_IS_HATCHERY[kinds] & (stands | (kinds != UnitType.HATCHERY)))
    full = np.count_nonzero(kinds == UnitType.LARVA) // _MOST_LARVAE
    return [
        *zip(kinds[queued].tolist(), is_busy[queued].tolist(), strict=True),
        *((UnitType.HATCHERY, bool(index >= full)) for index in range(hatcheries)),
    ]
