"""The chores of every bot: paying for things, building, and mining."""

import math
from typing import TypeVar

from bot.api.mistakes import BotError, Spot, member_of, point_of, title
from bot.api.purchases import Purchase, Purchases
from bot.api.sight import Sight
from bot.bridge.gate import Price, price_of
from bot.economy import Buyable, Economy, Place, Rule, Wish
from bot.economy.producers import Producers
from bot.economy.production import PASS_FRAMES
from bot.economy.tech_tree import is_built, is_morph, maker_of, needs_of, race_of
from bot.rules import Point, Tech, UnitType, Upgrade, units, upgrades
from bot.runtime.lazy import lazy
from bot.terrain import Base

B = TypeVar("B", bound=Buyable)
_BUYABLE: tuple[type[Buyable], ...] = (UnitType, Tech, Upgrade)


class Spending(Sight):
    """Each purchase returns whether it was accepted, so it may be tried on every frame."""

    _has_bought = _is_mining = False

    @property
    def minerals(self) -> int:
        """What is left once the purchases accepted so far are paid for."""
        return self._agent.gate.minerals - sum(one.price.minerals for one in self._open)

    @property
    def gas(self) -> int:
        """What is left once the purchases accepted so far are paid for."""
        return self._agent.gate.gas - sum(one.price.gas for one in self._open)

    def can_afford(self, what: Buyable) -> bool:
        """Whether we have the minerals, gas and supply for a unit, a building or research."""
        price = self._price(member_of(what, _BUYABLE, "can_afford"))
        supply = self._agent.gate.supply_left - sum(one.price.supply for one in self._open)
        return all(
            cost <= max(have, 0)
            for cost, have in zip(price, (self.minerals, self.gas, supply), strict=True)
        )

    def count(self, what: Buyable) -> int:
        """How many we have, are making, or have ordered. For an upgrade, that is its level."""
        what = member_of(what, _BUYABLE, "count")
        each = 2 if isinstance(what, UnitType) and units.IS_PAIR[what] else 1
        return self.economy.production.started(what) + each * len(self._purchases.of(what))

    def finished(self, what: Buyable) -> int:
        """How many are ready. For research, 1 once it is done; for an upgrade, its level."""
        what, world = member_of(what, _BUYABLE, "finished"), self.world
        if isinstance(what, UnitType):
            return world.finished_counts[what]
        return int(world.researched[what] if isinstance(what, Tech) else world.upgrades[what])

    def pending(self, what: Buyable) -> int:
        """How many are ordered or under way: `count` less `finished`."""
        return self.count(what) - self.finished(what)

    def train(self, kind: UnitType, up_to: int | None = None) -> bool:
        """Make one unit, at an idle building, from a larva, or by a morph.

        Nothing happens while we have `up_to` of them, or lack money, supply or a producer.
        """
        kind = self._ours(member_of(kind, (UnitType,), "train"), "train")
        if units.IS_BUILDING[kind]:
            raise BotError(f"that is a building: write self.build({title(kind)})")
        maker = maker_of(kind)
        if not (units.IS_BUILDING[maker] or is_morph(kind)):
            raise BotError(f"{title(kind)} comes from a {title(maker)}, and cannot be trained")
        return self._buy(Wish(kind), up_to)

    def build(self, kind: UnitType, near: Spot | None = None, up_to: int | None = None) -> bool:
        """Start one building, with a worker and a site chosen for you.

        The site has power or creep, and keeps clear of mining. A refinery goes on a free geyser.
        Add-ons, and morphs such as a lair, are built so too. Nothing happens while we have
        `up_to` of them, or lack the money or a prerequisite.
        """
        kind = self._ours(member_of(kind, (UnitType,), "build"), "build")
        if not units.IS_BUILDING[kind]:
            raise BotError(f"that is no building: write self.train({title(kind)})")
        if near is None:
            return self._buy(Wish(kind), up_to)
        x, y = near_px = point_of(near, "build")
        base = min(self.bases, key=lambda b: math.dist(b.center_px, near_px), default=None)
        if units.IS_REFINERY[kind] or not is_built(kind):
            return self._buy(Wish(kind, base=base), up_to, near_px)
        place = Place(f"near {x}, {y}", (Rule("near", near_px, 1),))
        return self._buy(Wish(kind, place=place), up_to, near_px)

    def expand(self, base: Base | None = None, up_to: int | None = None) -> bool:
        """Start a depot at a base: by default, the best free one.

        Nothing happens while we have `up_to` depots, or lack the money.
        """
        depot = self.world.types.depot
        if not (base is None or isinstance(base, Base)):
            raise BotError(f"expand() takes one of self.terrain.bases, not {base!r}")
        if not self._may_buy(depot, up_to):
            return False
        ordered = [purchase.wish.base for purchase in self._purchases.of(depot)]
        choices = [base] if base else self.economy.placement.next_bases()
        base = next((one for one in choices if one not in (*ordered, *self.bases)), None)
        return base is not None and self._buy(Wish(depot, base=base), up_to, base.center_px)

    def research(self, what: Tech | Upgrade, up_to: int | None = None) -> bool:
        """Start an ability, or an upgrade's next level, as far as level `up_to`."""
        kinds: tuple[type[Tech | Upgrade], ...] = (Upgrade, Tech)
        what = self._ours(member_of(what, kinds, "research"), "research")
        levels = 1 if isinstance(what, Tech) else int(upgrades.LEVELS[what])
        if self.pending(what):
            return False
        most = levels if up_to is None else min(up_to, levels)
        return self._buy(Wish(what, self.finished(what) + 1), most)

    def keep_mining(self) -> None:
        """Spread the free workers over our patches and refineries. Call it on every frame."""
        self._is_mining = True

    @lazy
    def economy(self) -> Economy:
        """Praetor's economy, which does the work behind these methods."""
        agent = self._agent
        return Economy(
            agent.world, None, agent.gate, agent.budget, self.settings.economy, agent.faults
        )

    @lazy
    def _purchases(self) -> Purchases:
        return Purchases(self.world, self.economy)

    @property
    def _open(self) -> list[Purchase]:
        return self._purchases.open

    def _do_chores(self) -> None:
        if self._has_bought or self.frame % PASS_FRAMES == 0:
            self.economy.spend([("bot", self._purchases.wishes())])
        self.economy.build()
        if self._is_mining:
            self.economy.mine()
        self._has_bought = self._is_mining = False

    def _buy(self, wish: Wish, up_to: int | None, near_px: Point | None = None) -> bool:
        if not self._may_buy(wish.what, up_to):
            return False
        self._open.append(Purchase(wish, self._price(wish.what), self.frame, near_px or self.home))
        self._has_bought = True
        return True

    def _may_buy(self, what: Buyable, up_to: int | None) -> bool:
        if (up_to is not None and self.count(what) >= up_to) or not self.can_afford(what):
            return False
        for need in needs_of(what, self._level(what)):
            if not self.count(need):
                self._purchases.refuse(what, f"it needs {need.name.lower()} first")
            if not self.finished(need):
                return False
        if self._purchases.has_failed(what):
            return False
        if is_built(what):
            return bool(self.workers)
        idle = [one for one in Producers(self.world).able(what) if one.free_in <= 0]
        booked = [one for one in self._open if maker_of(one.wish.what) is maker_of(what)]
        return sum(not self._agent.gate.is_pending(one.unit.id) for one in idle) > len(booked)

    def _ours(self, what: B, method: str) -> B:
        if maker_of(what) is UnitType.NONE:
            raise BotError(f"{method}() cannot make {title(what)}: nothing in the game does")
        if race_of(what) is not self.world.race:
            theirs, ours = race_of(what).name.title(), self.world.race.name.title()
            raise BotError(f"{title(what)} is for {theirs}, and we are playing {ours}")
        return what

    def _level(self, what: Buyable) -> int:
        """The one from which an upgrade would go on."""
        if not isinstance(what, Upgrade):
            return 0
        return max(min(int(self.world.upgrades[what]), int(upgrades.LEVELS[what]) - 1), 0)

    def _price(self, what: Buyable) -> Price:
        return price_of(what, self._level(what))
