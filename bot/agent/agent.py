"""One frame: perceive, decide, act."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot.agent.briefing import STAGES, Briefing
from bot.bridge.gate import Gate
from bot.bridge.observation import Game, Observation
from bot.bridge.writer import Command
from bot.economy import Economy
from bot.micro import UnitBoss
from bot.runtime.budget import Budget
from bot.runtime.faults import Faults
from bot.runtime.trace import Trace
from bot.strategy import Strategist
from bot.tactics import TacticsBoss
from bot.terrain import Paths, load_terrain
from bot.world import Opponent, World
from bot.world.drawing import draw_world

_FAULT_EVERY_FRAMES = 100
_FIRST_TIMED_FRAME = 10


class Agent:
    """`cache` is a folder for terrain analyses."""

    def __init__(
        self,
        game: Game,
        briefing: Briefing,
        budget: Budget,
        trace: Trace,
        cache: Path | None = None,
    ) -> None:
        self.game, self.briefing, self.budget, self.trace = game, briefing, budget, trace
        settings, seed = briefing.settings, briefing.seed
        terrain = load_terrain(game.map, cache)
        self.faults = Faults(trace, settings.runtime.fatal_errors)
        self.gate = gate = Gate(game)
        self.world = world = World(
            game, terrain, Paths(terrain, settings.runtime.distance_cache_mb << 20), trace
        )
        self.opponent = opponent = Opponent(world)
        self.economy = Economy(world, opponent, gate, budget)
        self.strategy = Strategist(
            world, opponent, self.economy, briefing.catalog(), settings, briefing.history
        )
        self.tactics = TacticsBoss(world, opponent, budget, settings.tactics, seed)
        self.micro = UnitBoss(world, gate, budget, self.faults, settings.micro, seed)

    @property
    def errors(self) -> int:
        return self.faults.count

    def step(self, observation: Observation) -> list[Command]:
        self._begin(observation)
        self._stage("world", self.world.update, observation)
        self._stage("opponent", self.opponent.update)
        self._stage("strategy", self.strategy.update)
        self._stage("economy", self.economy.work)
        self._stage("tactics", self.tactics.update, self.strategy.stance)
        self._stage("micro", self.micro.update, self.tactics.missions)
        self._report()
        return self.gate.commands

    def lesson(self, won: bool | None) -> dict[str, Any]:
        """What this game adds to the opponent's history. `won` is None for a draw."""
        signs = [sign.name.lower() for sign in self.opponent.signs]
        return {
            "opening": self.strategy.opening.name,
            "won": won,
            "frames": self.world.frame,
            "signs": signs,
        }

    def _begin(self, observation: Observation) -> None:
        self.budget.begin(observation.frame)
        self.trace.begin(observation.frame)
        self.gate.begin(observation)
        if observation.frame == 0:
            self.trace.note("strategy", self.strategy.opening.name)
            for warning in self.briefing.warnings:
                self.trace.note("warning", warning)

    def _stage(self, name: str, work: Callable[..., None], *arguments: Any) -> None:
        started = time.perf_counter()
        try:
            if name in self.briefing.settings.runtime.inject_faults and (
                self.trace.frame % _FAULT_EVERY_FRAMES == 4 * (1 + STAGES.index(name))
            ):
                raise RuntimeError("an injected fault")
            work(*arguments)
        except Exception as error:
            self.faults.report(name, error)
        self.trace.stage_ms[name] = (time.perf_counter() - started) * 1000

    def _report(self) -> None:
        trace = self.trace
        if trace.layers:
            with self.faults.contain("drawing"):
                draw_world(self.world, self.opponent)
        total_ms = sum(trace.stage_ms.values())
        if (
            total_ms > self.briefing.settings.runtime.slow_frame_ms
            and trace.frame >= _FIRST_TIMED_FRAME
        ):
            slowest = max(trace.stage_ms, key=lambda stage: trace.stage_ms[stage])
            trace.note(
                "slow", f"{total_ms:.0f} ms, {trace.stage_ms[slowest]:.0f} of them in {slowest}"
            )
