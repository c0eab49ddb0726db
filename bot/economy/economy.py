"""The economy's part of a frame."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from bot.bridge.gate import Gate
from bot.economy.construction import Construction
from bot.economy.holdups import Holdup
from bot.economy.lifeline import restore_income
from bot.economy.militia import Militia
from bot.economy.mining import PER_GEYSER, Mining
from bot.economy.placement import Placement
from bot.economy.production import Production
from bot.economy.purse import Purse
from bot.economy.race_rules import EconomyRules
from bot.economy.repair import Repair
from bot.economy.report import report
from bot.economy.watchdog import CHECK_FRAMES, Watchdog
from bot.economy.wishes import Wish
from bot.rules import Point
from bot.runtime.budget import Budget
from bot.runtime.compat import race_part
from bot.runtime.faults import Faults
from bot.runtime.settings.economy import EconomySettings
from bot.world import Stance, World
from bot.world.home import Door

if TYPE_CHECKING:
    from bot.assessment import Assessment

Plans = Iterable[tuple[str, Iterable[Wish]]]
"""Each plan's name and its wishes, the most important plan first."""
_GLUT_FOR_NONE = 60


class Economy:
    """Turns wishes into units and buildings, and keeps the workers at work, for any race.

    With `faults`, a plan that raises is reported there, and the other plans are still heard.
    """

    def __init__(
        self,
        world: World,
        opponent: "Assessment | None",
        gate: Gate,
        budget: Budget,
        settings: EconomySettings | None = None,
        faults: Faults | None = None,
        rules: EconomyRules | None = None,
    ) -> None:
        self._world, self._gate, self._budget, self._faults = world, gate, budget, faults
        self._settings = settings = settings or EconomySettings()
        self.rules = rules = rules or race_part(world.race, "economy")
        self.placement = Placement(world, opponent, budget, rules, settings)
        self.construction = Construction(world, gate, self.placement, settings)
        self.production = Production(world, gate, self.construction)
        self.mining = Mining(world, gate, settings)
        self.gas_workers_limit: int | None = None
        """The most workers on gas, for a build that cuts it."""
        self.building_sites: list[tuple[int, Point]] = []
        """The type and centre of each building that is about to be started: ground to keep off."""
        self._militia = Militia(world, gate, self.mining.fields, rules.worker_strength, settings)
        self._repair = None
        if rules.repair_crews is not None:
            self._repair = Repair(world, gate, rules.repair_crews, settings.repair_share)
        self._watchdog = Watchdog(world, settings.stall_frames)
        self._submitted: Plans | None = None
        self._first: dict[str, Iterable[Wish]] = {}

    @property
    def door(self) -> Door | None:
        """The gap in our wall, once the wall stands."""
        return self.placement.walls.door

    def holdup(self, wish: Wish) -> Holdup | None:
        """Why the last pass could not grant such a wish; None if it could, or had no need to."""
        return self.production.holdups.get(wish.key)

    def submit(self, plans: Plans) -> None:
        """Leave plans for `work` to spend on, after whatever is needed to have any income."""
        self._submitted = plans

    def put_first(self, name: str, wishes: Iterable[Wish]) -> None:
        """Have a plan heard ahead of the next that are submitted."""
        self._first[name] = wishes

    def spend(self, plans: Plans) -> None:
        """Grant the wishes of named plans at once, the most important plan first."""
        gate, mining, production = self._gate, self.mining, self.production
        production.begin(Purse(gate.minerals, gate.gas, mining.mineral_rate, mining.gas_rate))
        is_whole = True
        for name, wishes in plans:
            try:
                production.grant(name, wishes)
            except Exception as error:
                if self._faults is None:
                    raise
                self._faults.report(f"plan {name}", error)
                is_whole = False
        production.finish(is_whole)
        mining.gas_workers_wanted = self._gas_workers()
        self._world.building_sites = self.building_sites = self.construction.sites_to_clear()

    def work(self, stance: Stance | None = None) -> None:
        """One frame. `stance` tells the watchdog whether the army is meant to be attacking."""
        self._militia.update()
        self.build()
        self.mine()
        if self._world.frame % CHECK_FRAMES == 7:
            self._watchdog.check(stance, self.production.holdups.values())

    def build(self) -> None:
        """The part of `work` that spends, builds and repairs."""
        world, plans, self._submitted = self._world, self._submitted, None
        if plans is not None:
            income, first = restore_income(world, self._gate, self.placement), self._first
            self._first = {}
            self.spend([("income", income), *first.items(), *plans])
        else:
            self.placement.walls.think(self._budget)
        self.construction.update()
        if self._repair and world.frame % 8 == 6:
            self._repair.update()
        report(world, self._gate, self.production, self.construction)

    def mine(self) -> None:
        """The part of `work` that keeps the free workers mining."""
        self.mining.update()

    def _gas_workers(self) -> int:
        """All that the geysers take, unless gas is piling up or minerals have too few."""
        world, settings = self._world, self._settings
        geysers = world.finished_counts[world.types.refinery]
        workers = world.finished_counts[world.types.worker]
        most = max(min(PER_GEYSER * geysers, workers - settings.mineral_workers, workers // 3), 0)
        if self.gas_workers_limit is not None:
            most = min(most, self.gas_workers_limit)
        glut = world.stock.gas - world.stock.minerals / 2 - settings.gas_glut * geysers
        if glut > 0:
            return min(self.mining.gas_workers_wanted, most // 3 * (glut < _GLUT_FOR_NONE))
        return most if glut < -50 else min(self.mining.gas_workers_wanted, most)
