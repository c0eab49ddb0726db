"""The army that the enemy may be hiding: its size, its mix, and whether it is on its way."""

import numpy as np
from numpy.typing import NDArray

from bot.rules import Race, units
from bot.world import Opponent, World
from bot.world.query import IS_SOLDIER

_FIRST_SOLDIER_FRAME = 2600
_HOARD_HALF_LIFE_FRAMES = 30_000
_AT_THEIR_DOOR_HALF_LIFE_FRAMES = 480
_MARCHING_CHANCE = 0.8
_PATIENCE_FRAMES = 3600
"""An enemy for which we have waited this long is not coming."""


class Hoard:
    """What the enemy has in hiding if it has been spending on soldiers as we have, base for base.

    The opponent model expects less, and an attack should not count on that.
    """

    def __init__(self, world: World, opponent: Opponent) -> None:
        self._world, self._opponent = world, opponent
        self.value = 0.0
        self._frame = self._spent = self._seen = self._waited_frames = 0

    @property
    def unseen_share(self) -> float:
        return self.value / max(self.value + self._opponent.army.value, 1)

    @property
    def marching_chance(self) -> float:
        """An enemy that has seen as little of our army as we of its own thinks itself ahead."""
        patience = max(1 - (self._waited_frames / _PATIENCE_FRAMES) ** 2, 0)
        return _MARCHING_CHANCE * self.unseen_share * patience

    def mix(self) -> NDArray[np.float64]:
        """Each type's share by cost. What a Protoss hides is as good as what we have made."""
        mix, ours = self._opponent.mix(), self._world.army.counts() * units.VALUE
        if self._opponent.race is not Race.PROTOSS or not ours.any():
            return mix
        return mix + self.unseen_share * (ours / ours.sum() - mix)

    def update(self, waiting: bool) -> None:
        """`waiting` says that our army has been kept back since the last update."""
        world = self._world
        unborn = world.own.that(IS_SOLDIER).value - world.army.value
        spent = int((world.made * IS_SOLDIER) @ units.VALUE) - unborn
        seen = self._opponent.army.value + int((world.killed * IS_SOLDIER) @ units.VALUE)
        bases = min((len(world.enemy_bases) + 1) / max(len(world.our_bases), 1), 1)
        if world.frame > _FIRST_SOLDIER_FRAME:
            self.value += bases * (spent - self._spent) - max(seen - self._seen, 0)
        frames, at_door = world.frame - self._frame, self._opponent.is_besieged
        half_life = _AT_THEIR_DOOR_HALF_LIFE_FRAMES if at_door else _HOARD_HALF_LIFE_FRAMES
        self.value = max(self.value, 0) * 0.5 ** (frames / half_life)
        self._waited_frames = max(self._waited_frames + (frames if waiting else -frames // 4), 0)
        self._frame, self._spent, self._seen = world.frame, spent, seen
