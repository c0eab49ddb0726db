"""Our bot as its own opponent in the arena, which calls it once a frame."""

from bot.agent import Agent, brief
from bot.api import Bot
from bot.bridge.codes import EventType
from bot.bridge.memory import Memory
from bot.bridge.reader import Reader, events_in
from bot.bridge.writer import Writer
from bot.runtime.budget import Budget
from bot.runtime.folders import Folders
from bot.runtime.settings import Settings
from bot.runtime.trace import Trace


class Mirror:
    def __init__(
        self, settings: Settings, seed: int, folders: Folders, bot: type[Bot] | None = None
    ) -> None:
        self._settings, self._seed, self._folders = settings, seed, folders
        self._bot = bot

    def __call__(self, memory: Memory) -> None:
        kinds = {event[0] for event in events_in(memory)}
        if EventType.MATCH_START in kinds:
            self._reader, self._writer = Reader(memory), Writer(memory)
            game = self._reader.game
            briefing = brief(game, self._settings, self._seed, self._folders, self._bot)
            self._agent = Agent(game, briefing, Budget(), Trace(), self._folders.cache, self._bot)
        if EventType.MATCH_END not in kinds:
            self._writer.unit_commands(self._agent.step(self._reader.observe()))
