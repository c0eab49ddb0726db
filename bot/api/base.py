"""The class that every bot derives from."""

import random
from typing import Any

from bot.agent import Agent
from bot.agent.mind import Mind
from bot.api.commands import Commands
from bot.api.drawing import Drawing
from bot.api.events import HOOKS, Events
from bot.api.mistakes import check_hooks, race_of
from bot.api.spending import Spending
from bot.bridge.observation import Observation
from bot.rules import Race
from bot.runtime.settings import Settings
from bot.world import Unit


class Bot(Commands, Spending, Drawing, Mind):
    """A bot that does nothing until you write `on_frame`.

    Each match makes a new one, with no arguments. An exception in a hook is logged with its
    traceback, and the bot plays on.
    """

    race: Race
    """The race to play. During a match it is the real one, even if the class says `RANDOM`."""
    name: str = "Bot"
    """For recordings, pages and ladders: by default, the name of the class."""
    random: random.Random
    """Seeded by the match. Use it for every draw, so that a rerun repeats the game."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.name = vars(cls).get("name", cls.__name__)
        if hasattr(cls, "race"):
            cls.race = race_of(cls)
        check_hooks(cls, Bot)

    def on_start(self) -> None:
        """Called on frame 0, before the other hooks."""

    def on_frame(self) -> None:
        """Called on every frame."""

    def on_end(self, won: bool | None) -> None:
        """Called after the last frame. `won` is None for a draw."""

    def on_unit_created(self, unit: Unit) -> None:
        """One of our units or buildings has been started, or was there at the start."""

    def on_unit_finished(self, unit: Unit) -> None:
        """One of our units or buildings is ready, or was there at the start."""

    def on_unit_destroyed(self, unit: Unit) -> None:
        """A unit has died in our sight. It is as last seen, and `unit.side` says whose it was."""

    def on_enemy_seen(self, unit: Unit) -> None:
        """An enemy unit or building has been seen for the first time, or in a new form."""

    @classmethod
    def _check(cls, settings: Settings, race: Race | None) -> None:
        pass

    @classmethod
    def _strategies(cls, settings: Settings, race: Race) -> dict[str, Any]:
        return {}

    def _join(self, agent: Agent) -> None:
        self._match = agent
        self.race = agent.world.race
        self.random = random.Random(agent.briefing.seed)
        hooked = any(getattr(type(self), hook) is not getattr(Bot, hook) for hook in HOOKS)
        self._events = Events(agent.world) if hooked else None
        self._has_started = False

    def _play(self, observation: Observation) -> None:
        self._perceive(observation)
        self._call_hooks()
        if self._is_mining or "_purchases" in vars(self):
            self._agent.stage("economy", self._do_chores)

    def _perceive(self, observation: Observation) -> None:
        if self._events:
            self._events.before_update(observation)
        self._agent.stage("world", self.world.update, observation)

    def _call_hooks(self) -> None:
        stage = self._agent.stage
        if "_purchases" in vars(self):
            self._purchases.update()
        if not self._has_started:
            self._has_started = True
            stage("bot", self.on_start)
        for hook, unit in self._events.happened() if self._events else ():
            stage("bot", getattr(self, hook), unit)
        stage("bot", self.on_frame)

    def _finish(self, won: bool | None) -> None:
        self._agent.stage("bot", self.on_end, won)

    def _lesson(self, won: bool | None) -> dict[str, Any]:
        return {"opening": self.name, "won": won, "frames": self.frame}
