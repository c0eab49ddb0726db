"""The army's mix: the strategy's own, bent and added to by simulated fights against the enemy's."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np

from bot.assessment import Assessment
from bot.assessment.ratings import KITED_LOSS, kited
from bot.combat import Army, profile
from bot.rules import UnitType, Upgrade, units, upgrades
from bot.runtime.settings.strategy import StrategySettings
from bot.strategy.names import plain_name
from bot.strategy.playbook import Playbook
from bot.strategy.trials import HAS_AMMO, PRICE_ARMED, line_up, strength_ratio
from bot.world import World

_TRIAL_COST = 3500
"""Of our army: enough for splash and range to tell, and quick to simulate."""
_OUTNUMBERED = 1.4
"""Theirs is this much larger, so that there is always more for a better army to kill."""
_MOST_ENEMIES = 80
_WIDTHS = (9, 12, 7)
"""Of the front, in units. Rounds take turns, so that no one line-up decides."""
_TRIAL_SHARE = 0.4
"""Of our army in a trial, the part that is of the type on trial."""
_NEWCOMER_SHARE = 0.25
_MOST_WORTH = 4.0
_FOCUSED_LOSS = 0.7
"""Of a carrier's worth, against what shoots air. Simulated units shoot at its interceptors."""
_BASES_TO_CHANGE_OVER = 3


class ArmyChoice:
    """Each trial swaps part of our mix for one type, and fights the enemy's expected mix."""

    def __init__(
        self, world: World, opponent: Assessment, playbook: Playbook, settings: StrategySettings
    ) -> None:
        self._world, self._opponent = world, opponent
        self._playbook, self._settings = playbook, settings
        self.worth: dict[UnitType, float] = {}
        """What each type adds for its cost, or when we are maxed for its supply. The mix is 1."""
        self.newcomers: list[UnitType] = []
        """The types that have joined the strategy's own."""
        self.air_share = 0.0
        """Of the enemy's expected army."""
        self._untried: list[UnitType] = []
        self._widths = cycle(_WIDTHS)
        self._shoots_air = profile(world.upgrades).air_dpf > 0

    def update(self, weights: Mapping[UnitType, float]) -> None:
        """Run one simulated fight: the mix as it is, and then each type in turn."""
        if not self._untried:
            self._begin_round(weights)
            return
        kind = self._untried.pop()
        shares = {other: share * (1 - _TRIAL_SHARE) for other, share in self._mix.items()}
        shares[kind] = shares.get(kind, 0) + _TRIAL_SHARE
        worth = (self._strength_of(shares) / self._baseline) ** (1 / _TRIAL_SHARE)
        worth = min(max(worth * self._discounts.get(kind, 1), 1 / _MOST_WORTH), _MOST_WORTH)
        self.worth[kind] = (worth * self.worth.get(kind, worth)) ** 0.5
        if not self._untried:
            self._change_over(weights)

    def shares(self, weights: Mapping[UnitType, float]) -> dict[UnitType, float]:
        """The share of the army's cost that each type should have."""
        weights, bend = self._with_newcomers(weights), self._settings.mix_bend
        bent = {k: w * min(max(self.worth.get(k, 1), 1 / bend), bend) for k, w in weights.items()}
        total = sum(bent.values())
        shares = {kind: weight / total for kind, weight in bent.items()}
        anti_air = sum(share for kind, share in shares.items() if self._shoots_air[kind])
        if (lack := self._playbook.anti_air_margin * self.air_share - anti_air) > 0:
            shares[self._playbook.anti_air] = shares.get(self._playbook.anti_air, 0) + 2 * lack
        return shares

    def _with_newcomers(self, weights: Mapping[UnitType, float]) -> dict[UnitType, float]:
        own = {kind: w for kind, w in weights.items() if w} or {self._playbook.basic_unit: 1.0}
        return dict.fromkeys(self.newcomers, _NEWCOMER_SHARE * sum(own.values())) | own

    def _begin_round(self, weights: Mapping[UnitType, float]) -> None:
        world, playbook, mix = self._world, self._playbook, self._opponent.mix()
        self.air_share = float(mix[units.IS_FLYER].sum())
        per_cost = _OUTNUMBERED * mix / np.maximum(units.VALUE, 1)
        self._cost = min(_TRIAL_COST, _MOST_ENEMIES / float(per_cost.sum()))
        self._width = next(self._widths)
        counts = np.rint(per_cost * self._cost).astype(np.intp)
        theirs = {kind: int(counts[kind]) for kind in np.flatnonzero(counts).tolist()}
        self._theirs: Army = line_up(theirs, world.enemy_upgrades, 1, self._width)
        # A newcomer is tried with the speed and range that it would get, the rest as they are.
        self._levels = world.upgrades.copy()
        for kind, research in (*playbook.essentials.items(), *playbook.upgrades.items()):
            for what in () if world.counts[kind] else research:
                if isinstance(what, Upgrade) and upgrades.LEVELS[what] == 1:
                    self._levels[what] = 1
        ours, enemy = profile(self._levels), profile(world.enemy_upgrades)
        kited_shares = kited(ours, enemy) @ mix
        self._discounts = {k: 1 - KITED_LOSS * float(kited_shares[k]) for k in playbook.fighters}
        self._discounts |= {
            kind: 1 - _FOCUSED_LOSS * float(mix[enemy.air_dpf > 0].sum())
            for kind in playbook.fighters
            if HAS_AMMO[kind] and units.IS_FLYER[kind]
        }
        shares = {k: w for k, w in self._with_newcomers(weights).items() if k in playbook.fighters}
        shares = shares or {playbook.basic_unit: 1.0}
        self._mix = {kind: share / sum(shares.values()) for kind, share in shares.items()}
        self._prices = PRICE_ARMED.astype(np.float64)
        if self._opponent.is_maxed:
            supply = sum(s * units.SUPPLY[k] / units.VALUE[k] for k, s in self._mix.items())
            self._prices = units.SUPPLY / supply
        self._baseline = self._strength_of(self._mix)
        may_change = world.supply >= self._settings.change_over_supply
        self._untried = [kind for kind in playbook.fighters if may_change or kind in self._mix]

    def _strength_of(self, shares: Mapping[UnitType, float]) -> float:
        """For what the army costs, since whole units seldom make up the sum."""
        prices = self._prices
        counts = {int(k): round(share * self._cost / prices[k]) for k, share in shares.items()}
        cost = sum(count * float(prices[kind]) for kind, count in counts.items())
        ours = line_up(counts, self._levels, -1, self._width)
        return strength_ratio(ours, self._theirs) / max(cost, 1)

    def _change_over(self, weights: Mapping[UnitType, float]) -> None:
        """One type at a time. The dearer their front has proved, the less it takes."""
        world = self._world
        if world.supply < self._settings.change_over_supply:
            return
        needed = self._settings.change_over_worth / self._opponent.fronts.dearness()
        self.newcomers = [k for k in self.newcomers if self.worth[k] > 1 / needed]
        has_time = len(world.our_bases) >= _BASES_TO_CHANGE_OVER and (
            self._opponent.odds > self._settings.ahead_above
        )
        if not (has_time or self._opponent.is_maxed) or not all(
            world.made[kind] for kind in self.newcomers
        ):
            return
        others = [k for k in self.worth if k not in weights and k not in self.newcomers]
        best = max(others, key=lambda kind: self.worth[kind], default=None)
        if best is not None and self.worth[best] > max(needed, 1):
            self.newcomers.append(best)
            text = f"adds {plain_name(best)}, worth {self.worth[best]:.1f} times the mix"
            world.trace.note("army", text)
