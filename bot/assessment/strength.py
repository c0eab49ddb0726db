"""How strong two armies are against each other, by the coarse fight model and by cost."""

import numpy as np
from numpy.typing import NDArray

from bot.assessment.attrition import (
    AIR_DPF,
    MELEE_DPF,
    RANGED_DPF,
    VALUE,
    Troops,
    strength_ratio,
)
from bot.assessment.ratings import Ratings, Table, one_resource_of
from bot.rules import UnitType, techs, units
from bot.world.query import Units
from bot.world.world import World

BUNKER_CREW = 4
_BESIDE_BUNKER_PX = 224
_MOST_QUALITY = 3.0
"""However ill-matched two armies are, one resource is worth at most this many of the other's."""
_LEAST_VALUE = 25.0
_SPELLS = {
    kind: [tech for tech in units.ABILITIES[kind] if techs.MINERALS[tech] > 0]
    for kind in np.flatnonzero(units.IS_CASTER & ~units.CAN_ATTACK).tolist()
}
"""The spells to research for each caster that has no weapon."""


class Strength:
    """Both sides' unit types, each rated against what the other has."""

    def __init__(self, world: World, trust: float) -> None:
        self._world, self._trust = world, trust
        self._take_upgrades()
        self.takes_part = self._their_ratings.takes_part
        self.rate(np.zeros(units.COUNT))

    def rate(self, their_mix: NDArray[np.float64]) -> None:
        """`their_mix` is each type's share of their army, by cost."""
        world = self._world
        if not self._our_ratings.is_for(world.upgrades, world.enemy_upgrades):
            self._take_upgrades()
        counts = world.army.counts()
        self.ours: Table = self._our_ratings.against(their_mix / np.maximum(units.VALUE, 1))
        self.theirs: Table = self._their_ratings.against(counts)
        for kind, spells in _SPELLS.items():
            if counts[kind] and not world.researched[spells].any():
                self.ours[kind, [MELEE_DPF, RANGED_DPF, AIR_DPF]] = 0
        self.their_recruits = one_resource_of(self.theirs, their_mix)
        """The troops that one resource buys them."""

    def _take_upgrades(self) -> None:
        ours, theirs = self._world.upgrades, self._world.enemy_upgrades
        self._our_ratings = Ratings(ours, theirs).allow_for_kiting()
        self._their_ratings = Ratings(theirs, ours).allow_for_kiting()

    def odds(self, ours: Troops, theirs: Troops, we_detect: bool, they_detect: bool) -> float:
        """How many times as strong we are."""
        our_value, their_value = ours[:, VALUE].sum(), theirs[:, VALUE].sum()
        by_cost = float((our_value + _LEAST_VALUE) / (their_value + _LEAST_VALUE))
        if our_value == 0 or their_value == 0:
            return by_cost
        quality = strength_ratio(ours, theirs, we_detect, they_detect) * their_value / our_value
        return by_cost * float(min(max(quality, 1 / _MOST_QUALITY), _MOST_QUALITY)) ** self._trust


def outside_bunkers(world: World, army: Units) -> Units:
    """A bunker counts as full, so the marines that vanished beside one must not count again."""
    bunkers = world.enemy_buildings.of(UnitType.BUNKER)
    if not bunkers:
        return army
    beside = army.distances_to_nearest(bunkers) < _BESIDE_BUNKER_PX
    crew = army.are(UnitType.MARINE) & ~army.visible & beside
    return army.where(~(crew & (crew.cumsum() <= BUNKER_CREW * len(bunkers))))
