"""Which plan to follow, given the search's estimates. Orders change only for a clear gain."""

from typing import NamedTuple

from bot.tactics.plans import Plan
from bot.tactics.search.tree import Estimate

_LEAST_MARGIN = 150
_MARGIN_SHARE = 0.08  # of the army's value
_SPLITTING_MARGIN = 1.5
_AT_ONCE_MARGINS = 3.0
_LEAST_PLAYOUTS = 24
_GIVE_UP_MARGINS = -0.4
_WORTHWHILE_MARGINS = 0.15
_PATIENCE_DECISIONS = 4
_REST_FRAMES = 480


class Weighed(NamedTuple):
    plan: Plan
    estimate: Estimate

    @property
    def sure_gain(self) -> float:
        return self.estimate.gain - 2 * self.estimate.error


class Chooser:
    """A new plan must win two decisions running, or one by a lot. One given up is left to rest."""

    def __init__(self) -> None:
        self._challenger = ""
        self._doubts = 0
        self._resting: dict[str, int] = {}

    def choose(
        self, weighed: list[Weighed], current: Plan | None, army_value: float, frame: int
    ) -> Plan | None:
        """The plan to follow: `current` itself to go on with it, and None for the script."""
        margin = max(_LEAST_MARGIN, _MARGIN_SHARE * army_value)
        self._resting = {name: until for name, until in self._resting.items() if until > frame}
        held = next((w.estimate for w in weighed if current and w.plan.name == current.name), None)
        bar = max(held.gain, 0) if held else 0
        leads = {
            w.plan: (w.sure_gain - bar) / margin / (_SPLITTING_MARGIN if w.plan.detachment else 1)
            for w in weighed
            if w.estimate.playouts >= _LEAST_PLAYOUTS and w.plan.name not in self._resting
        }
        best = max(leads, key=lambda plan: leads[plan], default=None)
        earlier, self._challenger = self._challenger, best.name if best and leads[best] > 1 else ""
        chosen = current
        if best and self._challenger and (best.name == earlier or leads[best] > _AT_ONCE_MARGINS):
            chosen = best
        elif held:
            self._doubts = self._doubts + 1 if held.gain < _WORTHWHILE_MARGINS * margin else 0
            losing = held.gain + held.error < _GIVE_UP_MARGINS * margin
            chosen = None if losing or self._doubts >= _PATIENCE_DECISIONS else current
        if chosen is not current:
            self._doubts = 0
            if current:
                self._resting[current.name] = frame + _REST_FRAMES
        return chosen
