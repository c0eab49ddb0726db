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
    REPAIR = 4
    BOT = 5
    """Taken by a user's own code. Nobody else takes or commands it."""


_HOLDERS = tuple(Holder)


class Ledger:
    def __init__(self) -> None:
        self.holders = np.zeros(MAX_UNITS, np.int32)
        """By unit id, for kernels."""

    def take(self, unit: int, holder: Holder) -> None:
        self.holders[unit] = holder

    def release(self, unit: int) -> None:
        self.holders[unit] = Holder.FREE

    def holder(self, unit: int) -> Holder:
        return _HOLDERS[self.holders.item(unit)]

    def held(self, units: Units, holder: Holder) -> Units:
        return units.where(self.holders.take(units.id) == holder.value)

    def free(self, units: Units) -> Units:
        return self.held(units, Holder.FREE)

    def borrowable(self, units: Units) -> Units:
        """Those that the economy may take for an errand: the free ones, and those in squads."""
        holders = self.holders.take(units.id)
        return units.where((holders == Holder.FREE.value) | (holders == Holder.TACTICS.value))
