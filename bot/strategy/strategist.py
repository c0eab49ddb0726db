"""Runs a strategy: its opening first, and then the plans of open play, ranked by posture."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from bot.economy import Economy, Wish
from bot.economy.production import PASS_FRAMES
from bot.rules import Race, UnitType
from bot.runtime.documents import fold
from bot.runtime.settings import Settings
from bot.runtime.trace import Layer
from bot.strategy import army, cover, plans
from bot.strategy.catalog import Catalog, Step, Strategy
from bot.strategy.demand import Demand
from bot.strategy.learning import History, choose_opening
from bot.strategy.script import Script
from bot.strategy.situation import Posture, Situation
from bot.world import Opponent, Stance, World
from bot.world.signs import EARLY_FRAMES

Plan = Callable[[Situation], Iterator[Wish]]

_DEMAND_FRAMES = 240
_OPENING_LIMIT_FRAMES = 9000
_LATER_LIMIT_FRAMES = 11_000
_SCOUT_SUPPLY = 14
_SHELTER_STRENGTH = 500
_DEFAULT_FOLLOW_UP = {Race.ZERG: "versus_zerg", Race.TERRAN: "versus_terran"}


class Strategist:
    def __init__(
        self,
        world: World,
        opponent: Opponent,
        economy: Economy,
        catalog: Catalog,
        settings: Settings,
        history: History,
    ) -> None:
        self._world, self._opponent, self._economy = world, opponent, economy
        self._catalog, self._settings = catalog, settings
        self._demand = Demand(world, opponent)
        if fold(settings.strategy.opening) == "auto":
            self.opening = choose_opening(catalog.openings_against(opponent.race), history)
        else:
            self.opening = catalog.named(settings.strategy.opening)
        self.stance = Stance()
        self._posture = Posture.LEVEL
        self._may_attack = False
        self._followed: list[str] = []
        self._scripts_behind: list[Script] = []
        self._follow(self.opening)

    def update(self) -> None:
        world = self._world
        if world.frame % _DEMAND_FRAMES == 3:
            self._demand.update()
        if world.frame % PASS_FRAMES == 0:
            self._transition()
            now = Situation(
                world, self._opponent, self._economy, self._demand, self._settings,
                self._catalog.places, self._strategy,
            )  # fmt: skip
            if now.posture is not self._posture:
                self._posture = now.posture
                world.trace.note("posture", now.posture.name.lower())
            self._economy.spend((p.__name__.strip("_"), p(now)) for p in self._ranked_plans(now))
            self.stance = self._stance(now)
        if picture := world.trace.picture(Layer.PLANS):
            picture.rows.append(f"{self._strategy.name}, {self._posture.name.lower()}")

    def _ranked_plans(self, now: Situation) -> list[Plan]:
        if now.posture is Posture.VULNERABLE:
            return [
                plans.supply, plans.repower, plans.last_workers, cover.detection, self._defences,
                army.interceptors, army.army, cover.air_cover, plans.first_defenders, plans.probes,
                plans.gateways, self._spare_opening,
            ]  # fmt: skip
        if self._in_opening:
            return [
                self._opening_pylons, self._opening_supply, self._opening_probes, plans.repower,
                cover.detection, self._opening, self._opening_army,
            ]  # fmt: skip
        first: list[Plan] = [
            plans.supply, plans.repower, plans.probes, cover.detection, cover.air_cover,
            self._opening, army.hunters, plans.gas, army.interceptors,
        ]  # fmt: skip
        middle: dict[Posture, list[Plan]] = {
            Posture.BEHIND: [army.support, army.army, self._later, self._expand],
            Posture.LEVEL: [self._later, self._expand, army.support, army.army],
            Posture.AHEAD: [self._expand, self._later, army.support, army.army],
        }
        last: list[Plan] = [
            cover.outpost_cover,
            army.answers,
            plans.gateways,
            plans.expand_with_surplus,
        ]
        return first + middle[now.posture] + last

    @property
    def _in_opening(self) -> bool:
        return not self._opening_script.is_done and self._world.frame < _OPENING_LIMIT_FRAMES

    def _opening(self, now: Situation) -> Iterator[Wish]:
        for script in (*self._scripts_behind, self._opening_script):
            yield from script.wishes()

    def _later(self, now: Situation) -> Iterator[Wish]:
        return self._later_script.wishes()

    def _expand(self, now: Situation) -> Iterator[Wish]:
        """A strategy that names the time for its next base is left to it."""
        overdue = self._world.frame > _OPENING_LIMIT_FRAMES
        if overdue or not self._later_script.has_pending(UnitType.NEXUS):
            yield from plans.expand(now)

    def _defences(self, now: Situation) -> Iterator[Wish]:
        """The opening's steps that help in a fight at home."""
        helps = (UnitType.PHOTON_CANNON, UnitType.SHIELD_BATTERY, UnitType.DARK_TEMPLAR)
        return (wish for wish in self._opening(now) if any(wish.what is kind for kind in helps))

    def _spare_opening(self, now: Situation) -> Iterator[Wish]:
        wishes = (*self._opening(now), *self._later(now))
        return (wish for wish in wishes if wish.what is not UnitType.NEXUS)

    def _opening_pylons(self, now: Situation) -> Iterator[Wish]:
        return (wish for wish in self._opening(now) if wish.what is UnitType.PYLON)

    def _opening_probes(self, now: Situation) -> Iterator[Wish]:
        if not self._opening_script.cuts_probes:
            yield from plans.probes(now)

    def _opening_supply(self, now: Situation) -> Iterator[Wish]:
        """Pylons come by themselves, unless the opening has one that we can get to."""
        if (
            self._opening_script.next_supply_for(UnitType.PYLON)
            > self._world.stock.supply_total // 2
        ) or (self._economy.placement.lacks_room and self._world.supply > 20):
            yield from plans.supply(now)

    def _opening_army(self, now: Situation) -> Iterator[Wish]:
        """Money that the opening leaves lying goes on soldiers."""
        if self._world.stock.minerals > 250 and not self._opening_script.has_pending(
            UnitType.NEXUS
        ):
            yield from army.army(now)

    def _transition(self) -> None:
        for sign, name in self._strategy.switch.items():
            early = self._in_opening or self._world.frame < EARLY_FRAMES
            if sign in self._opponent.signs and early and name not in self._followed:
                self._follow(self._catalog.named(name))
                return
        self._opening_script.advance()
        if self._in_opening:
            return
        self._later_script.advance()
        later_done = self._later_script.is_done or self._world.frame > _LATER_LIMIT_FRAMES
        race = self._opponent.race
        following = self._strategy.then
        if following is None and self._strategy.opening and race <= Race.PROTOSS:
            following = _DEFAULT_FOLLOW_UP.get(race, "versus_protoss")
        if following and following not in self._followed and later_done:
            self._scripts_behind += [self._opening_script]
            old, new = self._strategy, self._catalog.named(following)
            self._follow(replace(new, attack=new.attack or old.attack, army=new.army or old.army))

    def _follow(self, strategy: Strategy) -> None:
        self._strategy = strategy
        self._followed.append(strategy.name)
        self._opening_script, self._later_script = map(
            self._script, (strategy.opening, strategy.later)
        )
        self._world.trace.note("strategy", strategy.name)

    def _script(self, steps: tuple[Step, ...]) -> Script:
        return Script(steps, self._world, self._opponent, self._economy)

    def _stance(self, now: Situation) -> Stance:
        world, strategy = self._world, self._strategy
        counts = world.finished_counts
        self._may_attack |= all(counts[kind] >= count for kind, count in strategy.attack.items())
        self._may_attack |= world.frame > _OPENING_LIMIT_FRAMES + 3000
        nexuses = (p for p in self._economy.construction.waiting if p.wish.what is UnitType.NEXUS)
        return Stance(
            may_attack=self._settings.tactics.attack and self._may_attack,
            boldness=strategy.boldness / self._settings.tactics.attack_ratio,
            shelter=now.is_rushed
            or now.strength < _SHELTER_STRENGTH * (self._opponent.race == Race.ZERG),
            scout=self._opening_script.scouts or world.supply >= _SCOUT_SUPPLY,
            next_base_px=next((project.center_px for project in nexuses), None),
        )
