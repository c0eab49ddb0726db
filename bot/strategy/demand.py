"""The unit mix: the strategy's own, bent by what works against the enemy's army."""

import numpy as np
from numpy.typing import NDArray

from bot.combat import matchups, profile
from bot.rules import UnitType, units
from bot.world import Opponent, World

FIGHTERS = (
    UnitType.ZEALOT,
    UnitType.DRAGOON,
    UnitType.ARCHON,
    UnitType.REAVER,
    UnitType.CORSAIR,
    UnitType.CARRIER,
)
"""The types whose worth the damage rules can tell. A caster's share is the strategy's to set."""
_SPLASH = {UnitType.ARCHON: 1.5, UnitType.REAVER: 1.6, UnitType.CORSAIR: 2.0}
_RANGE_WORTH_PX = 400
"""Each pixel of range over the enemy's is worth one part in this many, as more units can fire."""
_MELEE_PX = 48
_KITED_LOSS = 0.5  # of a melee type's worth, against what outruns and outranges it
_MOST_BEND = 2.0
_FAR_BETTER = 1.5


class Demand:
    def __init__(self, world: World, opponent: Opponent) -> None:
        self._world, self._opponent = world, opponent
        self.worth = dict.fromkeys(FIGHTERS, 1.0)
        """Each type's strength for its cost against the enemy's expected mix."""
        self.air_share = 0.0

    def update(self) -> None:
        world, mix = self._world, self._opponent.mix()
        theirs = np.flatnonzero(mix)
        self.air_share = float(mix[units.IS_FLYER].sum())
        dealt = matchups(world.upgrades, world.enemy_upgrades)
        taken = matchups(world.enemy_upgrades, world.upgrades)
        our_range = profile(world.upgrades).ground_range_px
        theirs_by_type = profile(world.enemy_upgrades)
        their_range = float(theirs_by_type.ground_range_px[theirs] @ mix[theirs])
        for kind in FIGHTERS:
            worth = _exchange_rate(kind, theirs, mix[theirs], dealt, taken) * _SPLASH.get(kind, 1)
            if our_range[kind] < _MELEE_PX:
                kiters = (theirs_by_type.ground_range_px > _MELEE_PX) & (
                    theirs_by_type.speed > profile(world.upgrades).speed[kind]
                )
                worth *= 1 - _KITED_LOSS * float(mix[kiters].sum())
            self.worth[kind] = worth * 2 ** ((our_range[kind] - their_range) / _RANGE_WORTH_PX)

    def shares(self, weights: dict[UnitType, float]) -> dict[UnitType, float]:
        """The share of the army's cost that each type should have."""
        rated = [self.worth[kind] for kind in weights if kind in self.worth]
        usual = max(sum(rated) / max(len(rated), 1), 1e-3)
        bent = {
            kind: weight * min(max(self.worth.get(kind, usual) / usual, 1 / _MOST_BEND), _MOST_BEND)
            for kind, weight in weights.items()
        }
        total = sum(bent.values()) or 1
        shares = {kind: weight / total for kind, weight in bent.items()}
        anti_air = sum(share for kind, share in shares.items() if _shoots_air(kind))
        if (lack := 1.3 * self.air_share - anti_air) > 0:
            shares[UnitType.DRAGOON] = shares.get(UnitType.DRAGOON, 0) + 2 * lack
        return shares

    def for_later(self, weights: dict[UnitType, float]) -> UnitType | None:
        """A type outside the mix that would do far better than anything in it."""
        best = max(FIGHTERS, key=lambda kind: self.worth[kind])
        ours = max((self.worth[kind] for kind in weights if kind in self.worth), default=0)
        return best if self.worth[best] > _FAR_BETTER * ours else None


def _shoots_air(kind: UnitType) -> bool:
    return kind in (UnitType.DRAGOON, UnitType.ARCHON, UnitType.CORSAIR, UnitType.CARRIER)


def _exchange_rate(
    kind: UnitType,
    theirs: NDArray[np.intp],
    shares: NDArray[np.float64],
    dealt: NDArray[np.float32],
    taken: NDArray[np.float32],
) -> float:
    """By Lanchester's square law: the root of cost destroyed over cost lost, for equal armies."""
    cost, their_costs = float(units.VALUE[kind]), np.maximum(units.VALUE[theirs], 1)
    destroys = float((shares * their_costs / dealt[kind, theirs]).sum()) / cost
    loses = float((shares / their_costs * cost / taken[theirs, kind]).sum())
    reachable = float(shares[np.isfinite(dealt[kind, theirs])].sum())
    return float(np.sqrt(destroys / max(loses, destroys / 3, 1e-9))) * reachable
