"""The one ledger of who holds each of our units. Only its holder commands a unit."""

import enum

import numpy as np

from bot.bridge.observation import MAX_UNITS
from bot.world.query import Units


class Holder(enum.IntEnum):
    FREE = 0
    """A free worker mines; a free soldier is about to join a squad."""
    CONSTRUCTION = 1
    MILITIA = 2
    TACTICS = 3


class Ledger:
    def __init__(self) -> None:
        self._holders = np.zeros(MAX_UNITS, np.int8)

    def take(self, unit: int, holder: Holder) -> None:
        self._holders[unit] = holder

    def release(self, unit: int) -> None:
        self._holders[unit] = Holder.FREE

    def holder(self, unit: int) -> Holder:
        return Holder(self._holders[unit])

    def held(self, units: Units, holder: Holder) -> Units:
        return units.where(self._holders.take(units.id) == holder.value)

    def free(self, units: Units) -> Units:
        return self.held(units, Holder.FREE)
