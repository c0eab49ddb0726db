"""Follows a list of a strategy's steps."""

from collections.abc import Iterator

from bot.economy import Economy, Wish
from bot.rules import UnitType, units
from bot.strategy.catalog import Cue, Step
from bot.strategy.expansion import next_bases
from bot.world import Opponent, World


class Script:
    """A step opens when supply reaches it and those before it are open, and stays open.

    So a lost building is wished for again. A unit is not: it counts once it has been made.
    """

    def __init__(
        self, steps: tuple[Step, ...], world: World, opponent: Opponent, economy: Economy
    ) -> None:
        self._steps, self._world, self._opponent, self._economy = steps, world, opponent, economy
        self._open = 0
        self.is_done = not steps
        self.scouts = self.cuts_probes = False

    def advance(self) -> None:
        steps = self._steps
        while self._open < len(steps) and steps[self._open].supply <= self._world.supply:
            step = steps[self._open]
            if step.what in (Cue.SCOUT, Cue.RESUME_PROBES) and not self._all_started():
                break
            self.scouts |= step.what is Cue.SCOUT
            if step.what is Cue.CUT_PROBES or step.what is Cue.RESUME_PROBES:
                self.cuts_probes = step.what is Cue.CUT_PROBES
            self._open += 1
        self.is_done = self.is_done or (self._open == len(steps) and self._all_started())

    def wishes(self) -> Iterator[Wish]:
        production = self._economy.production
        for step in self._steps[: self._open]:
            what = step.what
            if isinstance(what, Cue) or (missing := self._missing(step)) <= 0:
                continue
            if what is UnitType.NEXUS:
                sites = next_bases(self._world, self._opponent, self._economy)
                yield from (Wish(what, step.total, base=base) for base in sites[:1])
            elif what is UnitType.ARCHON:
                yield Wish(UnitType.HIGH_TEMPLAR, 2 * missing)
            else:
                yield Wish(what, production.started(what) + missing, step.place)

    def has_pending(self, kind: UnitType) -> bool:
        """Whether a step, open or not, has yet to start one of these."""
        return any(step.what is kind and self._missing(step) > 0 for step in self._steps)

    def next_supply_for(self, kind: UnitType) -> int:
        steps = (s for s in self._steps if s.what is kind and self._missing(s) > 0)
        return next((step.supply for step in steps), 1000)

    def _all_started(self) -> bool:
        return all(self._missing(step) <= 0 for step in self._steps[: self._open])

    def _missing(self, step: Step) -> int:
        production, what = self._economy.production, step.what
        if isinstance(what, Cue):
            return 0
        if isinstance(what, UnitType) and not units.IS_BUILDING[what]:
            return step.total - int(self._world.made[what]) - production.unseen(what)
        if what is UnitType.ASSIMILATOR and not self._economy.placement.free_geysers():
            return 0
        return step.total - production.started(what)
