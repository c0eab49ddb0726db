"""Runs the steps of the strategies that a game takes up."""

from collections.abc import Iterator

from bot.bridge.gate import Price, price_of
from bot.economy import Buyable, Economy, Wish
from bot.economy.holdups import Reason
from bot.economy.production import PASS_FRAMES, prerequisites
from bot.economy.purse import HORIZON_FRAMES
from bot.rules import UnitType, units
from bot.rules.races import MAX_SUPPLY
from bot.strategy.names import plain_name
from bot.strategy.progress import Progress, State
from bot.strategy.step_orders import StepOrders
from bot.strategy.steps import AtBank, AtShare, AtTime, Cue, Step, Strategy
from bot.strategy.timing import frames_until_share, frames_until_supply
from bot.world import World
from bot.world.query import IS_SOLDIER
from bot.world.stance import Goal, Intent

_BLOCKED_FRAMES = 240
"""How long the economy must call a step impossible before it is reported so."""
_STUCK_FRAMES = 1440
"""How long a step may fail to start with its money in hand, for any other reason."""
_STILL_FRAMES, _STILL_MINERALS = 720, 400
"""Supply that stands still for this long, with this much unspent, will not grow."""
_LEAST_NOTICE_FRAMES = 4 * PASS_FRAMES
_STEPS_AHEAD = 3
_OVERDUE_FRAMES = 48
_SOLDIERS_SUPPLY, _LOST_SHARE = IS_SOLDIER * units.SUPPLY / 2, 0.5
_CUTS = {
    Cue.RESUME_WORKERS: Cue.CUT_WORKERS,
    Cue.RESUME_ARMY: Cue.CUT_ARMY,
    Cue.RESUME_GAS: Cue.CUT_GAS,
}


class Build:
    """A step opens when its trigger is met, and is wished for until it has been started.

    A building that is lost is wished for again. A unit is not: it counts once it has been made.
    """

    def __init__(self, world: World, economy: Economy) -> None:
        self._world, self._economy = world, economy
        self.orders = StepOrders(world, economy)
        self.steps: list[Progress] = []
        """Those of every strategy so far."""
        self.cues: set[Cue] = set()
        """`SCOUT`, and the cuts that are in force."""
        self.intents: tuple[Intent, ...] = ()
        self.in_opening = self.is_done = False
        self.has_moved = False
        """A step has opened on the last `advance`."""
        self.started_frame = 0
        """When a step was last started."""
        self._left: list[Progress] = []
        self._standing: list[Progress] = []
        self._lost: list[Progress] = []
        self._unannounced: list[Progress] = []
        self._supply = self._still_frames = 0

    def take_up(self, strategy: Strategy, is_listed: bool = True) -> None:
        """Go on to a strategy. What is blocked is still tried, and openings are still rebuilt."""
        self._standing = [progress for progress in self._standing if not progress.is_later]
        previous = None
        for number, step in enumerate(strategy.opening + strategy.later):
            is_later = number >= len(strategy.opening)
            previous = Progress(step, len(self.steps), strategy.name, is_later, is_listed, previous)
            for steps in (self.steps, self._left, self._unannounced):
                steps.append(previous)
        self.in_opening, self.is_done = bool(strategy.opening), False

    def abandon(self, reason: str) -> None:
        self._announce()
        for progress in self._left:
            progress.report(self._world.trace, State.SKIPPED, reason)
        self._left, self._standing, self._lost = [], [], []
        self.cues, self.intents = set(), ()

    def advance(self) -> None:
        """Open the steps that are due, and settle those that are done or blocked."""
        self._announce()
        stock = self._world.stock
        is_still = stock.supply_used == self._supply and stock.minerals >= _STILL_MINERALS
        self._still_frames = self._still_frames + PASS_FRAMES if is_still else 0
        self._supply = stock.supply_used
        all_started, self.has_moved = True, False
        short_of_supply: set[str] = set()
        for progress in self._left:
            if not progress.is_open:
                waits = progress.strategy in short_of_supply
                if progress.step.supply and (waits or not self._has_supply(progress)):
                    short_of_supply.add(progress.strategy)
                else:
                    progress.is_open = self._is_due(progress, all_started)
                    self.has_moved |= progress.is_open
            if progress.is_open:
                self._settle(progress)
                all_started &= progress.state is not State.PENDING
        self._left = [progress for progress in self._left if progress.state is not State.DONE]
        pending = [progress for progress in self._left if progress.state is State.PENDING]
        self._note_affordable(pending)
        self.in_opening &= bool(pending) and not all(p.is_later for p in pending)
        self.is_done = not pending
        if self.is_done:
            self.cues &= {Cue.SCOUT}

    def look_for_losses(self) -> None:
        self._lost = [
            progress for progress in self._standing if self.orders.missing(progress.step) > 0
        ]

    def due(self, later: bool) -> Iterator[tuple[Progress, Wish]]:
        """The open steps of `opening` or of `later` that are still to start, or to rebuild."""
        for progress in (*self._lost, *self._left):
            if progress.is_open and progress.is_later == later:
                progress.wish = self.orders.wish(progress.step)
                if progress.wish:
                    yield progress, progress.wish

    def overdue(self) -> Iterator[Wish]:
        """Those that could have been paid for a while ago, had nothing else taken the money."""
        since = self._world.frame - _OVERDUE_FRAMES
        for progress in self._left:
            frame = progress.affordable_frame
            is_late = frame is not None and frame <= since and progress.state is State.PENDING
            if is_late and (wish := self.orders.wish(progress.step)):
                yield wish

    def coming(self, later: bool) -> Iterator[Wish]:
        """Keeps money and a producer for the steps about to open, and sends their builders off."""
        waiting = [p for p in self._left if not p.is_open and p.is_later == later and p.is_listed]
        frames: int | None = None
        for progress in waiting[:_STEPS_AHEAD]:
            step = progress.step
            if progress.is_next:
                yield from self._preconditions(step)
            if step.supply or step.trigger:
                frames = self._frames_until_due(progress)
            if frames is not None and frames <= HORIZON_FRAMES and (wish := self.orders.wish(step)):
                yield wish._replace(after_frames=max(frames, _LEAST_NOTICE_FRAMES))

    def next_step_for(self, what: Buyable) -> Progress | None:
        """The first pending step, open or not, that has yet to start one of these."""
        steps = (p for p in self._left if p.step.what is what and p.state is State.PENDING)
        return next(
            (progress for progress in steps if self.orders.missing(progress.step) > 0), None
        )

    def merges_due(self, kind: UnitType) -> int:
        """How many of a merged type, such as archons, the open steps still ask for."""
        steps = (p.step for p in self._left if p.is_open and p.step.what is kind)
        return max(map(self.orders.missing, steps), default=0)

    @property
    def holds_the_attack(self) -> bool:
        """Whether an `attack` step is still to come."""
        intents = (p.step.what for p in self._left if p.state is State.PENDING)
        return any(isinstance(what, Intent) and what.goal is Goal.ATTACK for what in intents)

    def _announce(self) -> None:
        while self._unannounced:
            self._unannounced.pop(0).report(self._world.trace, State.PENDING)

    def _note_affordable(self, pending: list[Progress]) -> None:
        world = self._world
        minerals, gas = world.stock.minerals, world.stock.gas
        for progress in pending:
            if progress.is_open and progress.is_listed and progress.wish:
                what, count = progress.wish.what, self.orders.missing(progress.step)
                price = price_of(what)
                minerals, gas = minerals - count * price.minerals, gas - count * price.gas
                is_covered = minerals >= 0 and (gas >= 0 or not price.gas)
                is_possible = all(world.finished_counts[need] for need in prerequisites(what))
                if is_covered and is_possible and progress.affordable_frame is None:
                    progress.affordable_frame = world.frame

    def _has_supply(self, progress: Progress) -> bool:
        world = self._world
        # In open play, an army that keeps trading must not put off its tech for ever.
        lost = 0 if progress.is_listed else (world.made - world.counts) @ _SOLDIERS_SUPPLY
        if progress.step.supply <= world.supply + _LOST_SHARE * lost:
            return True
        if self._still_frames < _STILL_FRAMES:
            return False
        self._still_frames = 0
        reason = f"supply stands still at {self._world.supply}, so it goes ahead"
        progress.report(self._world.trace, State.PENDING, reason)
        return True

    def _is_due(self, progress: Progress, all_started: bool) -> bool:
        world, step, trigger = self._world, progress.step, progress.step.trigger
        if isinstance(trigger, AtTime):
            return world.frame >= trigger.frame
        if isinstance(trigger, AtShare):
            frames = frames_until_share(world, trigger)
            if frames is None and progress.is_next:
                self._check_preconditions(progress)
            return frames == 0
        if not (step.supply or progress.is_next):
            return False
        if isinstance(trigger, AtBank):
            self._check_preconditions(progress)
            return world.stock.minerals >= trigger.minerals and world.stock.gas >= trigger.gas
        # The builder of the step before is the one to scout, and a cut lasts until it is paid for.
        return all_started or not (step.what is Cue.SCOUT or step.what in _CUTS)

    def _preconditions(self, step: Step) -> Iterator[Wish]:
        """What a trigger waits for, where no step has asked for it."""
        world, trigger = self._world, step.trigger
        if isinstance(trigger, AtBank) and trigger.gas and not world.counts[world.types.refinery]:
            yield Wish(world.types.refinery)
        elif isinstance(trigger, AtShare):
            subject = Step(0, trigger.what, trigger.total)
            is_planned = any(p.step.what is trigger.what for p in self._left)
            if not is_planned and (wish := self.orders.wish(subject)):
                yield wish

    def _check_preconditions(self, progress: Progress) -> None:
        trigger, awaited = progress.step.trigger, None
        if isinstance(trigger, AtShare):
            blocked = (p.step for p in self._left if p.state is State.BLOCKED and p is not progress)
            if any(step.what is trigger.what for step in blocked):
                awaited = trigger.what
        for wish in self._preconditions(progress.step):
            awaited = wish.what if self._obstacle(wish) else awaited
        if awaited is not None and progress.state is State.PENDING:
            reason = f"it waits for the {plain_name(awaited)}, which is blocked"
            progress.report(self._world.trace, State.BLOCKED, reason)

    def _frames_until_due(self, progress: Progress) -> int | None:
        world, step, trigger = self._world, progress.step, progress.step.trigger
        by_supply, frames = frames_until_supply(world, step.supply), None
        if isinstance(trigger, AtTime):
            frames = trigger.frame - world.frame
        elif isinstance(trigger, AtShare):
            frames = frames_until_share(world, trigger)
        elif trigger is None:
            frames = 0
        elif by_supply == 0 and progress.is_next and progress.state is State.PENDING:
            frames = self._save_up(trigger, step)
        return None if frames is None or by_supply is None else max(frames, by_supply)

    def _save_up(self, bank: AtBank, step: Step) -> int | None:
        """The step's own wish keeps its price, and this keeps the rest."""
        purse, wish = self._economy.production.purse, self.orders.wish(step)
        price = price_of(wish.what) if wish else Price(0, 0, 0)
        frames = purse.frames_until(Price(*bank, 0))
        if frames is None:
            purse.save_for(Price(*bank, 0))
        else:
            rest = max(bank.minerals - price.minerals, 0), max(bank.gas - price.gas, 0)
            purse.lock(Price(*rest, 0), frames)
        return frames

    def _settle(self, progress: Progress) -> None:
        step, what, trace = progress.step, progress.step.what, self._world.trace
        if self.orders.missing(step) > 0:
            if progress.state is State.PENDING and (reason := self._why_blocked(progress)):
                progress.report(trace, State.BLOCKED, reason)
            return
        if isinstance(what, Intent):
            self.intents += (what,) * (what not in self.intents)
        elif isinstance(what, Cue):
            self.cues = self.cues - {_CUTS[what]} if what in _CUTS else self.cues | {what}
        elif not isinstance(what, UnitType) or units.IS_BUILDING[what]:
            self._standing.append(progress)
        self.started_frame = self._world.frame
        if step.scouts:
            self.cues.add(Cue.SCOUT)
        progress.report(trace, State.DONE, progress.reason * (progress.state is State.PENDING))

    def _why_blocked(self, progress: Progress) -> str | None:
        world, stock, wish = self._world, self._world.stock, progress.wish
        if progress.step.expands and not self.orders.free_bases():
            progress.stuck_frames += PASS_FRAMES
            return (
                "no free base can be reached" if progress.stuck_frames > _BLOCKED_FRAMES else None
            )
        if wish is None:
            return None
        price, holdup = price_of(wish.what), self._economy.holdup(wish)
        if price.supply > MAX_SUPPLY - stock.supply_used:
            return "supply is at its limit"
        is_waiting = holdup and holdup.reason in (Reason.MONEY, Reason.BUSY, Reason.PREREQUISITE)
        is_part = wish.what is not progress.step.what  # as a templar is of an archon
        is_training = is_part and world.counts[wish.what] > world.finished_counts[wish.what]
        if is_waiting or is_training or stock.minerals < price.minerals or stock.gas < price.gas:
            progress.stuck_frames = 0
        elif (stuck_frames := progress.stuck_frames + PASS_FRAMES) > _STUCK_FRAMES:
            return holdup.text if holdup else "it could be paid for, but did not start"
        else:
            progress.stuck_frames = stuck_frames
        return self._obstacle(wish)

    def _obstacle(self, wish: Wish) -> str | None:
        holdup = self._economy.holdup(wish)
        if holdup and holdup.is_blocking and self._world.frame - holdup.since >= _BLOCKED_FRAMES:
            return holdup.text
        return None
