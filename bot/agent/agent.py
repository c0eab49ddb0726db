"""One frame."""

from pathlib import Path
from typing import Any

from bot.agent.briefing import Briefing
from bot.bridge.gate import Gate
from bot.bridge.observation import Game, Observation
from bot.bridge.writer import Command
from bot.rules import UnitType
from bot.runtime.budget import Budget
from bot.runtime.trace import Trace


class Agent:
    def __init__(
        self,
        game: Game,
        briefing: Briefing,
        budget: Budget,
        trace: Trace,
        cache: Path | None = None,
    ) -> None:
        self.game, self.briefing, self.budget, self.trace = game, briefing, budget, trace
        self.gate = Gate(game)
        self.errors = 0

    def step(self, observation: Observation) -> list[Command]:
        self.budget.begin(observation.frame)
        self.trace.begin(observation.frame)
        self.gate.begin(observation)
        rows = observation.units
        patches = rows[rows["type"] == UnitType.MINERAL_FIELD]
        for row in rows[(rows["player"] == self.game.me) & rows["idle"] & rows["completed"]]:
            if row["type"] == UnitType.NEXUS:
                self.gate.train(int(row["id"]), UnitType.PROBE)
            elif row["type"] == UnitType.PROBE and len(patches):
                far = abs(patches["x"] - row["x"]) + abs(patches["y"] - row["y"])
                self.gate.gather(int(row["id"]), int(patches["id"][far.argmin()]))
        return self.gate.commands

    def lesson(self, won: bool | None) -> dict[str, Any]:
        """What this game adds to the opponent's history. `won` is None for a draw."""
        return {"won": won}
