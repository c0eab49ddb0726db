"""Praetor itself: a `Bot` put together from parts that a subclass may replace."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from bot import races
from bot.agent import Agent, Briefing
from bot.api.base import Bot
from bot.assessment import Assessment, CustomSign
from bot.assessment.drawing import draw_world
from bot.bridge.observation import Observation
from bot.economy import Economy
from bot.micro import Action, UnitBoss
from bot.micro.triggers import name_of, with_actions
from bot.rules import Race
from bot.rules.races import DEFAULT_RACE, RACE_TYPES
from bot.runtime import documents
from bot.runtime.errors import InputError, unknown_name
from bot.runtime.settings import Settings
from bot.strategy import Catalog, Plan, Playbook, Strategist, check_strategies, read_documents
from bot.tactics import TacticsBoss

races.load()  # a race is known only on frame 0, and its kernels must be compiled by then


class Praetor(Bot):
    """The whole bot. Derive from it, and set these attributes to add to it or replace a part.

    Your hooks run before its own parts. A unit that you command is yours until you `release` it,
    and what you buy is paid for first.
    """

    race = Race.PROTOSS
    builds: ClassVar[str] = ""
    """A folder of further strategy files, beside your own file."""
    opening: ClassVar[str] = "auto"
    """The strategy to open with, unless `strategy.opening` names one."""
    plans: ClassVar[Sequence[Plan]] = ()
    """More plans. Only supply, workers and detection get money before them."""
    signs: ClassVar[Sequence[CustomSign]] = ()
    """More things to look out for. Plans and a strategy's `switch` know them by name."""
    actions: ClassVar[Sequence[Action]] = ()
    """More micro actions. One that is named as one of Praetor's takes its place."""
    tactics_boss: ClassVar[type[TacticsBoss] | None] = TacticsBoss
    """What forms squads and gives them orders. With None, the army is yours to command."""
    unit_boss: ClassVar[type[UnitBoss]] = UnitBoss
    """What carries out those orders."""

    opponent: Assessment
    """What is inferred about the enemy, and who is ahead."""
    strategy: Strategist
    """Runs the build and the plans."""
    tactics: TacticsBoss | None
    """This match's tactics boss."""
    micro: UnitBoss
    """This match's unit boss."""

    def _play(self, observation: Observation) -> None:
        stage, strategy, tactics = self._agent.stage, self.strategy, self.tactics
        self._perceive(observation)
        if observation.frame == 0:
            self.world.trace.note("strategy", strategy.opening.name)
        stage("opponent", self.opponent.update)
        self._call_hooks()
        stage("strategy", strategy.update, tactics.needs if tactics else ())
        if "_purchases" in vars(self) and self._open:
            self.economy.put_first("bot", self._purchases.wishes())
        stage("economy", self.economy.work, strategy.stance)
        if tactics:
            stage("tactics", tactics.update, strategy.stance)
            sites = self.economy.building_sites
            stage("micro", self.micro.update, tactics.missions, strategy.stance, sites)
        if self.world.trace.layers:
            with self._agent.faults.contain("drawing"):
                draw_world(self.world, self.opponent)

    def _join(self, agent: Agent) -> None:
        super()._join(agent)
        world, gate, budget, briefing = agent.world, agent.gate, agent.budget, agent.briefing
        race, faults, seed = world.race, agent.faults, briefing.seed
        settings, catalog = self._with_own_builds(briefing.settings), self._catalog(briefing, race)
        if documents.fold(settings.strategy.opening) not in catalog.strategies:
            # It is another race's: which one we play is not always known beforehand.
            settings = replace(settings, strategy=replace(settings.strategy, opening="auto"))
        self.opponent = opponent = Assessment(world, settings.assessment)
        for sign in self.signs:
            opponent.watch(sign)
        self.economy = economy = Economy(world, opponent, gate, budget, settings.economy, faults)
        self.strategy = Strategist(
            world, opponent, economy, catalog, settings, briefing.history, self._playbook(race)
        )
        boss = self.tactics_boss
        self.tactics = boss(world, opponent, budget, settings.tactics, seed) if boss else None
        actions = with_actions(races.part(race, "micro"), self._actions_for(race))
        self.micro = self.unit_boss(world, gate, budget, faults, settings.micro, seed, actions)

    def _lesson(self, won: bool | None) -> dict[str, Any]:
        return super()._lesson(won) | self.strategy.lesson()

    @classmethod
    def _check(cls, settings: Settings, race: Race | None) -> None:
        strategy = cls._with_own_builds(settings).strategy
        possible = [race] if race in RACE_TYPES else list(RACE_TYPES)
        errors = []
        for one in sorted(possible, key=lambda one: one is not cls.race):
            playbook = cls._playbook(one)
            check_strategies(replace(strategy, opening="auto"), playbook)
            try:
                check_strategies(strategy, playbook)
            except InputError as error:
                errors.append(error)
        if len(errors) == len(possible):
            raise errors[0]
        standard = [action for one in RACE_TYPES for action in races.part(one, "micro")]
        names = list(dict.fromkeys(map(name_of, with_actions(standard, cls.actions))))
        for name in settings.micro.disabled:
            if name not in names:
                raise InputError(f"micro.disabled: {unknown_name('action', name, names)}")

    @classmethod
    def _strategies(cls, settings: Settings, race: Race) -> dict[str, Any]:
        folder = cls._with_own_builds(settings).strategy.folder
        docs = read_documents(folder, race if race in RACE_TYPES else DEFAULT_RACE)
        return {name: documents.to_plain(doc) for name, doc in docs.items()}

    @classmethod
    def _catalog(cls, briefing: Briefing, race: Race = DEFAULT_RACE) -> Catalog:
        docs = {name: documents.from_plain(doc, name) for name, doc in briefing.strategies.items()}
        folder = cls._with_own_builds(briefing.settings).strategy.folder
        return Catalog(docs or read_documents(folder, race), cls._playbook(race))

    @classmethod
    def _playbook(cls, race: Race) -> Playbook:
        playbook: Playbook = races.part(race, "strategy")
        for plan in cls.plans:
            playbook = playbook.with_plan(plan)
        return replace(playbook, signs=(*playbook.signs, *(s.name.lower() for s in cls.signs)))

    @classmethod
    def _actions_for(cls, race: Race) -> list[Action]:
        """One that is to go before an action which this race lacks is not for this race."""
        known = {None, *map(name_of, (*races.part(race, "micro"), *cls.actions))}
        return [action for action in cls.actions if getattr(action, "before", None) in known]

    @classmethod
    def _with_own_builds(cls, settings: Settings) -> Settings:
        """The class's `builds` and `opening`, where the settings give none."""
        strategy = settings.strategy
        if cls.builds and not strategy.folder:
            owner = next(kind for kind in cls.__mro__ if "builds" in vars(kind))
            file = getattr(sys.modules.get(owner.__module__), "__file__", None) or ""
            strategy = replace(strategy, folder=str(Path(file).parent / cls.builds))
        if documents.fold(strategy.opening) == "auto":
            strategy = replace(strategy, opening=cls.opening)
        return replace(settings, strategy=strategy)
