"""Which plan to follow, given the search's estimates. Orders change only for a clear gain."""

from typing import NamedTuple

from bot.tactics.plans import BattlePlan
from bot.tactics.search.tree import Estimate

_LEAST_MARGIN = 160
_LEAST_PLAYOUTS = 20
_RISK_AVERSION = 0.2
_SMOOTHING = 0.3
_COMMITTED_FRAMES = 288
_PATIENCE_DECISIONS = 5
_REST_FRAMES = 480
# In margins.
_MOST_SURPRISE = 3.0
"""How far one decision's estimate may lie from the running one, and still count in full."""
_GIVE_UP_BELOW, _DISASTER_BELOW = -0.3, -1.5
_WORTHWHILE_ABOVE = 0.1
_TEMPTING = 0.7


class Weighed(NamedTuple):
    plan: BattlePlan
    estimate: Estimate

    @property
    def sure_gain(self) -> float:
        """Less the sampling error, and a part of the spread between worlds: a gamble must pay."""
        gain, error, playouts = self.estimate
        aversion = 0 if self.plan.only_delays else _RISK_AVERSION
        return gain - error * (2 + aversion * playouts**0.5)


class Chooser:
    """Goes by each plan's running gain, so that it takes several decisions to change the orders."""

    def __init__(self, margin_share: float) -> None:
        self._margin_share, self._margin = margin_share, float(_LEAST_MARGIN)
        self._running: dict[str, float] = {}
        self._resting: dict[str, int] = {}
        self._chosen_frame = 0
        self._doubts = 0

    def choose(
        self, weighed: list[Weighed], current: BattlePlan | None, army_value: float, frame: int
    ) -> BattlePlan | None:
        """The plan to follow: `current` itself to go on with it, and None for the script."""
        self._margin = margin = max(_LEAST_MARGIN, self._margin_share * army_value)
        self._resting = {name: until for name, until in self._resting.items() if until > frame}
        self._update(weighed, current, margin)
        held = self._running.get(current.name, 0) if current else 0
        committed = current is not None and frame - self._chosen_frame < _COMMITTED_FRAMES
        rivals = [one for one in weighed if not one.plan.stands_alone]
        chosen = None if committed else self._challenger(rivals, max(held, 0), margin)
        if current and chosen is None:
            now = max((w.estimate.gain for w in weighed if w.plan.name == current.name), default=0)
            self._doubts = self._doubts + 1 if min(held, now / margin) < _WORTHWHILE_ABOVE else 0
            failing = held < (_DISASTER_BELOW if committed else _GIVE_UP_BELOW)
            chosen = None if failing or self._doubts >= _PATIENCE_DECISIONS else current
        if chosen is not current:
            self._doubts, self._chosen_frame = 0, frame
            if current:
                self._resting[current.name] = frame + _REST_FRAMES
        return chosen

    def extra(self, weighed: list[Weighed]) -> BattlePlan | None:
        """After `choose`: a detachment that is worth sending besides."""
        return self._challenger(
            [w for w in weighed if w.plan.stands_alone and w.plan.tasks], 0, self._margin
        )

    def is_tempted(self, weighed: list[Weighed]) -> bool:
        """After `choose`: whether any plan is near enough to be worth weighing again at once."""
        return any(w.estimate.gain > _TEMPTING * w.plan.caution * self._margin for w in weighed)

    def _update(self, weighed: list[Weighed], current: BattlePlan | None, margin: float) -> None:
        earlier, self._running = self._running, {}
        for one in weighed:
            name = one.plan.name
            running = earlier.get(name, 0.0)
            if one.estimate.playouts >= _LEAST_PLAYOUTS:
                gain = one.estimate.gain if current and name == current.name else one.sure_gain
                surprise = min(max(gain / margin - running, -2 * _MOST_SURPRISE), _MOST_SURPRISE)
                running += _SMOOTHING * surprise
            self._running[name] = max(running, 2 * _DISASTER_BELOW)

    def _challenger(self, weighed: list[Weighed], bar: float, margin: float) -> BattlePlan | None:
        leads = {
            one.plan: min(self._running[one.plan.name], one.sure_gain / margin) - one.plan.caution
            for one in weighed
            if one.estimate.playouts >= _LEAST_PLAYOUTS and one.plan.name not in self._resting
        }
        gains = {one.plan: one.sure_gain / one.plan.caution for one in weighed}
        return max((p for p in leads if leads[p] > bar), key=lambda p: gains[p], default=None)
