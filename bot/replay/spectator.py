"""Stands in for the bot while a server plays a `.rep` replay."""

import numpy as np

from bot.bridge.observation import MAX_UNITS, Game, Observation
from bot.bridge.writer import Command
from bot.replay.names import name_of
from bot.replay.sides import Side, sides_by_player
from bot.rules import UnitOrder
from bot.runtime.budget import Budget
from bot.runtime.trace import Claim, Trace


class Spectator:
    """Commands nothing, and reports each unit's order and target as the claim on it."""

    briefing = None

    def __init__(self, game: Game) -> None:
        self.game, self.budget, self.trace = game, Budget(), Trace()
        self._sides = sides_by_player(game)
        self._orders = np.full(MAX_UNITS, -1, np.int32)
        self._targets = np.full(MAX_UNITS, -1, np.int32)

    def step(self, observation: Observation) -> list[Command]:
        self.trace.begin(observation.frame)
        if self.trace.wants_claims:
            rows = observation.units
            ids, orders, targets = rows["id"], rows["order"], rows["target"]
            changed = (self._orders[ids] != orders) | (self._targets[ids] != targets)
            changed &= self._sides.take(rows["player"], mode="wrap") != Side.OTHER
            self._orders[ids], self._targets[ids] = orders, targets
            self.trace.claims += [
                Claim(unit, name_of(UnitOrder, order), target)
                for unit, order, target in rows[["id", "order", "target"]][changed].tolist()
            ]
        return []
