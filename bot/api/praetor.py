"""Praetor itself: a `Bot` put together from parts that a subclass may replace."""

from typing import Any

from bot.agent import Agent, Briefing
from bot.api.base import Bot
from bot.assessment import Assessment
from bot.assessment.drawing import draw_world
from bot.bridge.observation import Observation
from bot.economy import Economy
from bot.micro import ACTIONS, UnitBoss
from bot.rules import Race
from bot.runtime import documents
from bot.runtime.errors import InputError, unknown_name
from bot.runtime.settings import Settings
from bot.strategy import Catalog, Strategist, read_documents
from bot.tactics import TacticsBoss


class Praetor(Bot):
    """The whole bot. Subclass it to add to it, or to replace a part."""

    race = Race.PROTOSS

    def _play(self, observation: Observation) -> None:
        stage = self._agent.stage
        self._perceive(observation)
        if observation.frame == 0:
            self.world.trace.note("strategy", self.strategy.opening.name)
        stage("opponent", self.opponent.update)
        self._call_hooks()
        stage("strategy", self.strategy.update)
        stage("economy", self.economy.work, self.strategy.stance)
        stage("tactics", self.tactics.update, self.strategy.stance)
        stage(
            "micro",
            self.micro.update,
            self.tactics.missions,
            self.strategy.stance,
            self.economy.building_sites,
        )
        if self.world.trace.layers:
            with self._agent.faults.contain("drawing"):
                draw_world(self.world, self.opponent)

    def _join(self, agent: Agent) -> None:
        super()._join(agent)
        world, gate, budget, briefing = agent.world, agent.gate, agent.budget, agent.briefing
        settings, seed = briefing.settings, briefing.seed
        self.opponent = opponent = Assessment(world, settings.assessment)
        self.economy = Economy(world, opponent, gate, budget, settings.economy, agent.faults)
        self.strategy = Strategist(
            world, opponent, self.economy, self._catalog(briefing), settings, briefing.history
        )
        self.tactics = TacticsBoss(world, opponent, budget, settings.tactics, seed)
        self.micro = UnitBoss(world, gate, budget, agent.faults, settings.micro, seed)

    def _lesson(self, won: bool | None) -> dict[str, Any]:
        signs = [sign.name.lower() for sign in self.opponent.signs]
        return {**super()._lesson(won), "opening": self.strategy.opening.name, "signs": signs}

    @classmethod
    def _check(cls, settings: Settings) -> None:
        catalog = Catalog(read_documents(settings.strategy.folder))
        if documents.fold(settings.strategy.opening) != "auto":
            catalog.named(settings.strategy.opening)
        actions = [action.__name__ for action in ACTIONS]
        for name in settings.micro.disabled:
            if name not in actions:
                raise InputError(f"micro.disabled: {unknown_name('action', name, actions)}")

    @classmethod
    def _strategies(cls, settings: Settings, race: Race) -> dict[str, Any]:
        docs = read_documents(settings.strategy.folder)
        return {name: documents.to_plain(doc) for name, doc in docs.items()}

    @classmethod
    def _catalog(cls, briefing: Briefing) -> Catalog:
        plain = briefing.strategies
        docs = {name: documents.from_plain(doc, name) for name, doc in plain.items()}
        return Catalog(docs or read_documents(briefing.settings.strategy.folder))
