"""One frame: perceive, decide, act."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot.agent.briefing import STAGES, Briefing
from bot.agent.mind import Mind
from bot.bridge.gate import Gate
from bot.bridge.observation import Game, Observation
from bot.bridge.writer import Command
from bot.runtime import compat
from bot.runtime.budget import Budget
from bot.runtime.faults import Faults
from bot.runtime.trace import Trace
from bot.terrain import Paths, load_terrain
from bot.world import World

_FAULT_EVERY_FRAMES = 100
_FIRST_TIMED_FRAME = 10


class Agent:
    """Runs one bot through one match: observations in, commands out.

    `cache` is a folder for terrain analyses. `bot` is the class that decides: Praetor by default.
    """

    opponent, economy, strategy, tactics, micro = map(
        compat.bots_part, ("opponent", "economy", "strategy", "tactics", "micro")
    )

    def __init__(
        self,
        game: Game,
        briefing: Briefing,
        budget: Budget,
        trace: Trace,
        cache: Path | None = None,
        bot: type[Mind] | None = None,
    ) -> None:
        self.game, self.briefing, self.budget, self.trace = game, briefing, budget, trace
        runtime = briefing.settings.runtime
        terrain = load_terrain(game.map, cache)
        self.faults = Faults(trace, runtime.fatal_errors)
        self.gate = Gate(game)
        self.world = World(game, terrain, Paths(terrain, runtime.distance_cache_mb << 20), trace)
        self.bot: Mind = (bot or compat.default_bot())()
        self.name = self.bot.name
        self.bot._join(self)

    @property
    def errors(self) -> int:
        """How many exceptions the bot has played on after."""
        return self.faults.count

    def step(self, observation: Observation) -> list[Command]:
        """Play one frame."""
        self._begin(observation)
        self.bot._play(observation)
        self._report()
        return self.gate.commands

    def lesson(self, won: bool | None) -> dict[str, Any]:
        """What this game adds to the opponent's history. `won` is None for a draw."""
        return self.bot._lesson(won)

    def finish(self, won: bool | None) -> None:
        """Tell the bot that its match is over."""
        self.trace.begin(self.trace.frame)
        self.bot._finish(won)

    def stage(self, name: str, work: Callable[..., None], *arguments: Any) -> None:
        """Do one part of the frame. It is timed, and an exception costs only this part."""
        started = time.perf_counter()
        try:
            if name in self.briefing.settings.runtime.inject_faults and (
                self.trace.frame % _FAULT_EVERY_FRAMES == 4 * (1 + STAGES.index(name))
            ):
                raise RuntimeError("an injected fault")
            work(*arguments)
        except Exception as error:
            self.faults.report(name, error)
        stage_ms = self.trace.stage_ms
        stage_ms[name] = stage_ms.get(name, 0) + (time.perf_counter() - started) * 1000

    def _begin(self, observation: Observation) -> None:
        self.budget.begin(observation.frame)
        self.trace.begin(observation.frame)
        self.gate.begin(observation)
        if observation.frame == 0:
            for warning in self.briefing.warnings:
                self.trace.note("warning", warning)

    def _report(self) -> None:
        trace = self.trace
        total_ms = sum(trace.stage_ms.values())
        if (
            total_ms > self.briefing.settings.runtime.slow_frame_ms
            and trace.frame >= _FIRST_TIMED_FRAME
        ):
            slowest = max(trace.stage_ms, key=lambda stage: trace.stage_ms[stage])
            trace.note(
                "slow", f"{total_ms:.0f} ms, {trace.stage_ms[slowest]:.0f} of them in {slowest}"
            )
