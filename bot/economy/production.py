"""Grants wishes in order. Each locks the money, supply and producer that it will use."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bot.bridge.gate import Gate, Price, price_of
from bot.economy.construction import Construction, Project
from bot.economy.placement import Placement, frames_until_finished
from bot.economy.purse import HORIZON_FRAMES, Purse
from bot.economy.wishes import Buyable, Wish
from bot.rules import Tech, UnitType, Upgrade, techs, units, upgrades
from bot.runtime.budget import Budget
from bot.world import Unit, World

PASS_FRAMES = 8
_PLACEMENT_MS = 8.0
_RETRY_FRAMES = 48


class Entry(NamedTuple):
    """A line of the production queue."""

    plan: str
    what: Buyable
    in_frames: int


def maker_of(what: Buyable) -> UnitType:
    if isinstance(what, Tech):
        return UnitType(techs.BUILDING[what])
    return UnitType(upgrades.BUILDING[what] if isinstance(what, Upgrade) else units.BUILDER[what])


def prerequisites(what: Buyable, level: int = 0) -> list[UnitType]:
    """The buildings that it needs. `level` is the one that an upgrade has reached."""
    if isinstance(what, UnitType):
        needs = list(units.NEEDS[what])
    else:
        extra = techs.NEEDS[what] if isinstance(what, Tech) else upgrades.NEEDS[what][level]
        needs = [maker_of(what), int(extra)]
    if isinstance(what, UnitType) and units.NEEDS_PSI[what]:
        needs.append(UnitType.PYLON)
    return [UnitType(kind) for kind in needs if units.IS_BUILDING[kind]]


class Production:
    def __init__(
        self, world: World, gate: Gate, budget: Budget, placement: Placement, builds: Construction
    ) -> None:
        self._world, self._gate, self._budget = world, gate, budget
        self._placement, self._construction = placement, builds
        self.queue: list[Entry] = []
        self._ordered: list[tuple[int, Buyable]] = []
        """Orders that the game does not show yet, each with the frame on which it will."""
        self._no_site_until: dict[tuple[int, str, int], int] = {}

    def started(self, what: Buyable) -> int:
        """How many we have or have under way; for an upgrade, the level."""
        world = self._world
        if isinstance(what, UnitType):
            return world.counts[what] + self.unseen(what)
        if isinstance(what, Tech):
            return int(world.researched[what] or what.value in world.buildings.tech)
        return int(world.upgrades[what]) + (what.value in world.buildings.upgrade)

    def unseen(self, kind: UnitType) -> int:
        return sum(what is kind and frame > self._world.frame for frame, what in self._ordered)

    def frames_until_idle(self, kind: UnitType) -> list[int]:
        """For each building of a type, as the wishes granted so far on this pass leave it."""
        return [wait for wait, _ in self._producers(kind)]

    def begin(self, purse: Purse) -> None:
        self.purse, self.queue = purse, []
        self._ordered = [order for order in self._ordered if order[0] > self._world.frame]
        self._granted: Counter[tuple[type, int]] = Counter()
        self._unclaimed = self._construction.waiting
        self._busy: dict[UnitType, list[tuple[int, Unit]]] = {}
        self._finished_in: dict[UnitType, int] = {}
        self._supply_left = self._gate.supply_left
        self._may_place = True

    def grant(self, plan: str, wishes: Iterable[Wish]) -> None:
        for wish in wishes:
            while self.expected(wish.what) < wish.total and self._grant_one(plan, wish):
                pass

    def expected(self, what: Buyable) -> int:
        """`started`, plus those that wishes have claimed on this pass."""
        return self.started(what) + self._granted[type(what), what]

    def finish(self) -> None:
        """Drop the projects that nothing wishes for any more."""
        for project in self._unclaimed:
            if not self._construction.has_begun(project):
                self._construction.close(project)

    def _grant_one(self, plan: str, wish: Wish) -> bool:
        what = wish.what
        level = self.expected(what) if isinstance(what, Upgrade) else 0
        if (
            isinstance(what, Upgrade)
            and not self._world.upgrades[what] == level < upgrades.LEVELS[what]
        ):
            return False
        price, wait = price_of(what, level), 0
        for need in prerequisites(what, level):
            if not wish.optional:
                self.grant(plan, [Wish(need)])
            wait = max(wait, self._frames_until_have(need))
        if price.gas and not wish.optional and not self.started(UnitType.ASSIMILATOR):
            self.grant(plan, [Wish(UnitType.ASSIMILATOR)])
        if wait > HORIZON_FRAMES:
            return False
        if isinstance(what, UnitType) and units.IS_BUILDING[what]:
            frames = self._build(wish, price, wait)
        else:
            frames = self._produce(wish, price, wait)
        if frames is None:
            return False
        self.queue.append(Entry(plan, what, frames))
        return True

    def _frames_to_pay(self, wish: Wish, price: Price) -> int | None:
        frames = self.purse.frames_until(price)
        if wish.optional:
            return 0 if frames == 0 else None
        if frames is None:
            self.purse.save_for(price)
        return frames

    def _build(self, wish: Wish, price: Price, wait: int) -> int | None:
        pay = self._frames_to_pay(wish, price)
        project = None if pay is None else self._project_for(wish)
        if pay is None or project is None:
            return None
        power = self._placement.frames_until_powered(wish.what, project.tile)
        if power is None:
            self._construction.close(project)
            return None
        frames = max(wait, pay, power)
        project.start_frame = self._world.frame + frames
        self.purse.lock(price, max(frames, self._construction.frames_until_on_site(project)))
        self._granted[UnitType, wish.what] += 1
        return frames

    def _project_for(self, wish: Wish) -> Project | None:
        for project in self._unclaimed:
            old = project.wish
            if old.what is wish.what and old.place == wish.place and old.base is wish.base:
                self._unclaimed.remove(project)
                return project
        key = (
            wish.what,
            wish.place.name if wish.place else "",
            wish.base.index if wish.base else -1,
        )
        if not self._may_place or self._no_site_until.get(key, 0) > self._world.frame:
            return None
        self._may_place = False  # one search a pass keeps the frame short
        if not self._budget.allows(_PLACEMENT_MS):
            return None
        opened = self._construction.open(wish)
        if opened is None:
            self._no_site_until[key] = self._world.frame + _RETRY_FRAMES * (5 if wish.base else 1)
        return opened

    def _produce(self, wish: Wish, price: Price, wait: int) -> int | None:
        world, what = self._world, wish.what
        producers = self._producers(maker_of(what))
        if not producers or producers[0][0] > HORIZON_FRAMES:
            return None
        idle_in, producer = producers[0]
        if price.supply and price.supply > self._supply_left + self._supply_coming():
            return None
        pay = self._frames_to_pay(wish, price)
        if pay is None:
            return None
        # A unit may be queued behind one that is about to finish, so that no frame is lost.
        lead = PASS_FRAMES + world.game.latency_frames if isinstance(what, UnitType) else 0
        frames = max(wait, pay, idle_in - lead if producer.completed else idle_in)
        self.purse.lock(price, frames)
        fits = price.supply <= max(self._supply_left, 0)
        if frames <= 0 and fits and self._order(producer, what):
            shows = world.frame + max(idle_in, world.game.latency_frames) + 2
            self._ordered.append((shows, what))
        if not (isinstance(what, UnitType) and self._gate.is_pending(producer.id) and frames <= 0):
            self._granted[type(what), what] += 1
        self._supply_left -= price.supply if frames <= 0 else 0
        work = int(units.BUILD_FRAMES[what]) if isinstance(what, UnitType) else 2 * HORIZON_FRAMES
        producers[0] = (max(frames, idle_in) + work, producer)
        producers.sort()
        return frames

    def _order(self, producer: Unit, what: Buyable) -> bool:
        if isinstance(what, UnitType):
            return self._gate.train(producer.id, what)
        return self._gate.research(producer.id, what)

    def _supply_coming(self) -> int:
        world = self._world
        coming = world.counts[UnitType.PYLON] - world.finished_counts[UnitType.PYLON]
        return min(coming * int(units.SUPPLY_GIVEN[UnitType.PYLON]), 400 - world.stock.supply_total)

    def _producers(self, kind: UnitType) -> list[tuple[int, Unit]]:
        """The buildings of a type, each with the frames until it is free, soonest first."""
        if kind not in self._busy:
            working = [b for b in self._world.buildings.of(kind) if self._can_work(b)]
            self._busy[kind] = sorted((self._frames_until_free(b), b) for b in working)
        return self._busy[kind]

    def _can_work(self, building: Unit) -> bool:
        return building.powered or not building.completed or not units.NEEDS_PSI[building.type]

    def _frames_until_free(self, building: Unit) -> int:
        if not building.completed:
            return frames_until_finished(building)
        just_begun = building.queue_length == 1 and building.work_frames_left == 0
        if building.queue_length > 1 or just_begun:
            return 300
        researching = building.tech != Tech.NONE or building.upgrade != Upgrade.NONE
        return max(building.work_frames_left, int(researching))

    def _frames_until_have(self, kind: UnitType) -> int:
        if self._world.finished_counts[kind]:
            return 0
        if kind not in self._finished_in:
            waits = map(frames_until_finished, self._world.buildings.of(kind))
            self._finished_in[kind] = min(waits, default=2 * HORIZON_FRAMES)
        return self._finished_in[kind]
