"""Grants wishes in order. Each locks the money, supply and producer that it will use."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bot.bridge.codes import Do
from bot.bridge.gate import Gate, Price, price_of
from bot.economy.building_orders import BuildingOrders
from bot.economy.construction import Construction
from bot.economy.holdups import Holdup, Reason
from bot.economy.producers import Producer, Producers
from bot.economy.purse import HORIZON_FRAMES, Purse
from bot.economy.tech_tree import (
    addon_for,
    frames_until_finished,
    is_built,
    is_morph,
    needs_of,
    race_of,
)
from bot.economy.tech_tree import maker_of as maker_of
from bot.economy.tech_tree import prerequisites as prerequisites
from bot.economy.wishes import Buyable, Wish, WishKey
from bot.rules import Tech, UnitType, Upgrade, races, units, upgrades
from bot.world import Holder, World

PASS_FRAMES = 8
_FAR_FRAMES = 2 * HORIZON_FRAMES


class Entry(NamedTuple):
    """A line of the production queue."""

    plan: str
    what: Buyable
    in_frames: int


class Production:
    def __init__(self, world: World, gate: Gate, construction: Construction) -> None:
        self._world, self._gate, self._construction = world, gate, construction
        self._buildings = BuildingOrders(world, construction)
        self.queue: list[Entry] = []
        self.holdups: dict[WishKey, Holdup] = {}
        """The wishes that the last pass could not grant."""
        self._ordered: list[tuple[int, Buyable]] = []
        """Orders that the game does not show yet, each with the frame on which it will."""
        self._morphing: list[int] = []
        """Soldiers that are kept from their squads until the order to morph has taken."""
        self.begin(Purse(0, 0, 0, 0))

    def started(self, what: Buyable) -> int:
        """How many we have or have under way; for an upgrade, the level."""
        world = self._world
        if isinstance(what, UnitType):
            return world.counts[what] + (self.unseen(what) if self._ordered else 0)
        if isinstance(what, Tech):
            return int(world.researched[what] or what in world.researching)
        return int(world.upgrades[what]) + (what in world.upgrading)

    def unseen(self, kind: UnitType) -> int:
        now = self._world.frame
        return len([frame for frame, what in self._ordered if what is kind and frame > now])

    def expected(self, what: Buyable) -> int:
        """`started`, plus those that wishes have claimed on this pass."""
        return self.started(what) + self._granted.get((type(what), what), 0)

    def frames_until_idle(self, kind: UnitType) -> list[int]:
        """For each producer of a type, as the wishes granted so far on this pass leave it.

        For `LARVA`, it lists those that are there and those soon to come.
        """
        return [producer.free_in for producer in self._producers.of(kind)]

    def frames_until_able(self, what: Buyable) -> list[int]:
        """The same, of the producers that could make this: for a tank, factories with a shop."""
        return [producer.free_in for producer in self._producers.able(what)]

    def begin(self, purse: Purse) -> None:
        world = self._world
        self.purse, self.queue = purse, []
        self._earlier_holdups, self.holdups = self.holdups, {}
        self._ordered = [order for order in self._ordered if order[0] > world.frame]
        self._granted: dict[tuple[type, int], int] = {}
        self._producers = Producers(world)
        self._supply_left = self._gate.supply_left
        self._buildings.begin()
        for unit in [unit for unit in self._morphing if not self._gate.is_pending(unit)]:
            self._morphing.remove(unit)
            world.ledger.release(unit)

    def grant(self, plan: str, wishes: Iterable[Wish]) -> None:
        for wish in wishes:
            self._grant_all(plan, wish)

    def finish(self, is_whole: bool = True) -> None:
        """Drop the projects that nothing wishes for any more, if every plan has been heard."""
        if is_whole:
            self._buildings.finish()

    def _grant_all(self, plan: str, wish: Wish) -> Holdup | None:
        while self.expected(wish.what) < wish.total:
            if holdup := self._grant_one(plan, wish):
                earlier = self._earlier_holdups.get(key := wish.key)
                same = earlier and earlier.reason is holdup.reason
                since = earlier.since if earlier and same else self._world.frame
                self.holdups[key] = Holdup(holdup.reason, holdup.about, since)
                return holdup
        return None

    def _grant_one(self, plan: str, wish: Wish) -> Holdup | None:
        world, what, level = self._world, wish.what, 0
        if race_of(what) is not world.race or maker_of(what) is UnitType.NONE:
            return Holdup(Reason.IMPOSSIBLE, what)
        if isinstance(what, Upgrade):
            level = self.expected(what)
            if level >= upgrades.LEVELS[what]:
                return Holdup(Reason.IMPOSSIBLE, what)
            if level != world.upgrades[what]:
                return Holdup(Reason.PREREQUISITE, what)
        price, wait, holdup = _price(what, level), wish.after_frames, None
        is_firm = not (wish.optional or wish.after_frames)
        for need in needs_of(what, level):
            frames = self._frames_until_have(need)
            if frames > HORIZON_FRAMES:
                cause = self._grant_all(plan, Wish(need)) if is_firm else None
                if cause and cause.is_blocking:
                    holdup = cause
                holdup = holdup or Holdup(Reason.PREREQUISITE, need)
            wait = max(wait, frames)
        if price.gas > self._gate.gas and is_firm and not self.started(world.types.refinery):
            cause = self._grant_all(plan, Wish(world.types.refinery))
            if cause and cause.is_blocking:
                return Holdup(Reason.NO_GAS, what)
        if holdup:
            return holdup
        return (self._build if is_built(what) else self._produce)(plan, wish, price, wait)

    def _frames_to_pay(self, wish: Wish, price: Price) -> int | None:
        frames = self.purse.frames_until(price)
        if wish.optional:
            return 0 if frames == 0 else None
        if frames is None:
            self.purse.save_for(price)
        return frames

    def _claim(self, plan: str, what: Buyable, in_frames: int) -> None:
        key = type(what), what
        self._granted[key] = self._granted.get(key, 0) + _yield_of(what)
        self.queue.append(Entry(plan, what, in_frames))

    def _build(self, plan: str, wish: Wish, price: Price, wait: int) -> Holdup | None:
        buildings, construction = self._buildings, self._construction
        reason = buildings.known_obstacle(wish)
        if reason is None:
            pay = self._frames_to_pay(wish, price)
            if pay is None:
                return Holdup(Reason.MONEY, wish.what)
            found = buildings.project_for(wish)
            if not isinstance(found, Reason):
                frames = max(wait, pay, found.supported_in)
                found.start_frame = self._world.frame + frames
                self.purse.lock(price, max(frames, construction.frames_until_on_site(found)))
                if not self._world.counts[self._world.types.worker]:
                    return Holdup(Reason.NO_BUILDER, wish.what)
                self._claim(plan, wish.what, frames)
                return None
            reason = found
        if reason is Reason.NO_POWER and (power := construction.rules.power):
            if buildings.should_add_power(wish):
                source = Wish(power, self.expected(power) + 1, wish.place, wish.base)
                cause = self._grant_all(plan, source)
                return cause if cause and cause.is_blocking else Holdup(Reason.PREREQUISITE, power)
            if buildings.power_is_coming(wish):
                return Holdup(Reason.PREREQUISITE, power)
        return Holdup(reason, wish.what)

    def _produce(self, plan: str, wish: Wish, price: Price, wait: int) -> Holdup | None:
        world, what = self._world, wish.what
        producer = self._producer_for(wish)
        if producer is None:
            return self._make_producer(plan, wish)
        idle_in = producer.free_in
        if idle_in > HORIZON_FRAMES:
            return Holdup(Reason.BUSY, maker_of(what))
        if price.supply and price.supply > self._supply_left + self._supply_coming():
            return Holdup(Reason.SUPPLY, what)
        pay = self._frames_to_pay(wish, price)
        if pay is None:
            return Holdup(Reason.MONEY, what)
        # A unit may be queued behind one that is about to finish, so that no frame is lost.
        queues = _is_trained(what) and producer.unit.completed and producer.unit.queue_length
        lead = PASS_FRAMES + world.game.latency_frames if queues else 0
        frames = max(wait, pay, idle_in - lead)
        self.purse.lock(price, frames)
        fits = price.supply <= max(self._supply_left, 0)
        if frames <= 0 and fits and self._order(producer, what) and isinstance(what, UnitType):
            shows = world.frame + max(idle_in, world.game.latency_frames) + 2
            self._ordered += [(shows, what)] * _yield_of(what)
            self.queue.append(Entry(plan, what, frames))
        else:
            self._claim(plan, what, frames)
        self._supply_left -= price.supply if frames <= 0 else 0
        work = int(units.BUILD_FRAMES[what]) if isinstance(what, UnitType) else _FAR_FRAMES
        self._producers.book(producer, what, max(frames, idle_in) + work)
        return None

    def _producer_for(self, wish: Wish) -> Producer | None:
        what = wish.what
        if not (isinstance(what, UnitType) and units.IS_ADDON[what]):
            return self._producers.best(wish) if is_morph(what) or _is_housed(what) else None
        has_room = self._construction.placement.has_addon_room
        return next((p for p in self._producers.able(what) if has_room(p.unit)), None)

    def _make_producer(self, plan: str, wish: Wish) -> Holdup | None:
        """With nothing that could make it, wish for what is missing."""
        what, maker = wish.what, maker_of(wish.what)
        if maker is UnitType.LARVA:
            return Holdup(Reason.BUSY if self._world.depots else Reason.NO_PRODUCER, maker)
        if wish.optional or wish.after_frames:
            return Holdup(Reason.NO_PRODUCER, maker)
        if is_morph(what):  # the colony of a sunken, or the hydralisk of a lurker
            cause = self._grant_all(plan, wish._replace(what=maker, total=self.expected(maker) + 1))
            if cause is None:
                self._claim(plan, what, HORIZON_FRAMES)
            return cause
        if isinstance(what, UnitType) and units.IS_ADDON[what]:
            if cramped := self._producers.able(what):
                self._construction.flights.make_room(cramped[0].unit)
                return Holdup(Reason.BUSY, maker)
        elif (addon := addon_for(what)) and self._producers.able(addon):
            cause = self._grant_all(plan, Wish(addon, self.expected(addon) + 1))
            return cause or Holdup(Reason.PREREQUISITE, addon)
        is_coming = self.expected(maker) > self._world.counts[maker]
        if is_coming or self._construction.flights.is_moving(maker):
            return Holdup(Reason.PREREQUISITE, maker)
        return Holdup(Reason.NO_PRODUCER, maker)

    def _order(self, producer: Producer, what: Buyable) -> bool:
        gate, unit = self._gate, producer.unit
        if not isinstance(what, UnitType):
            return gate.research(unit.id, what)
        if units.IS_ADDON[what]:
            return self._construction.order_addon(unit, what)
        if not is_morph(what):
            return gate.train(unit.id, what)
        sent = gate.order(Do.MORPH, unit.id, extra=what)
        if sent and unit.type != UnitType.LARVA and not units.IS_BUILDING[unit.type]:
            self._world.ledger.take(unit.id, Holder.CONSTRUCTION)
            self._morphing.append(unit.id)
        return sent

    def _supply_coming(self) -> int:
        world = self._world
        kind = world.types.supply
        coming = (world.counts[kind] - world.finished_counts[kind]) * int(units.SUPPLY_GIVEN[kind])
        return min(coming, races.MAX_SUPPLY - world.stock.supply_total)

    def _frames_until_have(self, need: UnitType | Tech) -> int:
        world = self._world
        if isinstance(need, Tech):
            if world.researched[need]:
                return 0
            labs = world.buildings.where(world.buildings.tech == need.value)
            return max(int(labs.work_frames_left[0]), 1) if labs else _FAR_FRAMES
        if world.finished_counts[need]:
            return 0
        if not world.counts[need]:
            return _FAR_FRAMES
        return min(map(frames_until_finished, world.buildings.of(need)), default=_FAR_FRAMES)


@lru_cache(maxsize=None, typed=True)
def _price(what: Buyable, level: int) -> Price:
    return price_of(what, level)


def _yield_of(what: Buyable) -> int:
    return 2 if isinstance(what, UnitType) and units.IS_PAIR[what] else 1


def _is_housed(what: Buyable) -> bool:
    """Whether a building makes it. Archons and interceptors are the unit boss's to make."""
    return bool(units.IS_BUILDING[maker_of(what)])


def _is_trained(what: Buyable) -> bool:
    return isinstance(what, UnitType) and not units.IS_BUILDING[what] and not is_morph(what)
