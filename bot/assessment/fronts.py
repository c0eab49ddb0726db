"""What fights have really cost, place by place, against what the fight model predicted."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from bot.assessment.ways import gaps_to_way_px
from bot.rules import TILE_PX, Point
from bot.runtime.settings.assessment import AssessmentSettings
from bot.world.query import Units, is_among
from bot.world.world import World

FRONT_PX = 14 * TILE_PX
_OUR_GROUND_PX = 12 * TILE_PX
_FRONT_PRIOR, _GAME_PRIOR = 1200.0, 6000.0
"""Each ledger starts as if this much had been lost, and had bought just what was predicted."""
_PREDICTED_TRADES = (0.5, 1.6)
"""Bounds on what a loss is expected to buy: what kills us is often out of sight."""
_DEAREST = 2.0
_NOTED_ABOVE = 1.3


@dataclass
class Front:
    at_px: Point
    prior: float
    predicted: float = 0.0
    """The value that our losses here should have destroyed."""
    destroyed: float = 0.0
    is_noted: bool = False

    @property
    def dearness(self) -> float:
        """By the square law, half the kills for the losses means an enemy 1.4 times as strong."""
        shortfall = (self.predicted + self.prior) / (self.destroyed + self.prior)
        return min(max(math.sqrt(shortfall), 1), _DEAREST)


class Fronts:
    """Mines, high ground and better control all show here, whatever the model makes of them."""

    def __init__(self, world: World, settings: AssessmentSettings) -> None:
        self._world, self._settings = world, settings
        self.all: list[Front] = []
        self._game = Front(world.center_px, _GAME_PRIOR)
        self._army = self._enemies = Units.blank(0)
        self._frame = self._lost_value = self._killed_value = 0

    def dearness(self, way_px: Sequence[Point] = ()) -> float:
        """How many times stronger than it looks the enemy has proved along a way, or anywhere."""
        found = [self._game]
        if way_px and self.all:
            gaps_px = gaps_to_way_px(np.array([front.at_px for front in self.all]), way_px)
            found += [f for f, gap in zip(self.all, gaps_px, strict=True) if gap < FRONT_PX]
        return max(map(self.dearness_of, found))

    def dearness_of(self, front: Front) -> float:
        return front.dearness**self._settings.front_learning

    def update(self, odds: Callable[[Units, Units], float]) -> None:
        """Book what has died since the last update. `odds` is the prediction for two groups."""
        world = self._world
        self._fade(world.frame - self._frame)
        if world.lost_value != self._lost_value and (dead := self._dead(self._army)):
            at_px = dead[dead.distances_to(dead.center).argmin()].at
            if front := self._front_at(at_px):
                lost = dead.near(at_px, FRONT_PX).value
                self._book(front, predicted=lost * self._predicted_trade(at_px, odds))
        if world.killed_value != self._killed_value and (dead := self._dead(self._enemies)):
            at_px = dead[dead.distances_to(dead.center).argmin()].at
            if front := self._front_at(at_px):
                self._book(front, destroyed=dead.near(at_px, FRONT_PX).value)
        self._army, self._enemies, self._frame = world.army, world.enemies, world.frame
        self._lost_value, self._killed_value = world.lost_value, world.killed_value

    def _dead(self, earlier: Units) -> Units:
        return earlier.where(~is_among(earlier.id, self._world.units(earlier.id).id))

    def _predicted_trade(self, at_px: Point, odds: Callable[[Units, Units], float]) -> float:
        """What each resource that we lose here should destroy."""
        ours, theirs = self._army.near(at_px, FRONT_PX), self._enemies.near(at_px, FRONT_PX).armed
        if not theirs:
            return 1.0
        trade = odds(ours, theirs) ** 2 * theirs.value / max(ours.value, 1)
        return min(max(trade, _PREDICTED_TRADES[0]), _PREDICTED_TRADES[1])

    def _front_at(self, at_px: Point) -> Front | None:
        """None on our own ground, where we have no choice of fights."""
        if self._world.buildings.near(at_px, _OUR_GROUND_PX):
            return None
        front = min(self.all, key=lambda front: math.dist(front.at_px, at_px), default=None)
        if front is None or math.dist(front.at_px, at_px) > FRONT_PX:
            self.all.append(front := Front(at_px, _FRONT_PRIOR))
        return front

    def _book(self, front: Front, predicted: float = 0, destroyed: float = 0) -> None:
        for ledger in (front, self._game):
            ledger.predicted += predicted
            ledger.destroyed += destroyed
        if front.dearness > _NOTED_ABOVE and not front.is_noted:
            front.is_noted = True
            text = f"this front is dear: killed {front.destroyed:.0f} of {front.predicted:.0f} due"
            self._world.trace.note("intel", text, front.at_px)

    def _fade(self, frames: int) -> None:
        kept = 0.5 ** (frames / self._settings.front_memory_frames)
        for front in (*self.all, self._game):
            front.predicted *= kept
            front.destroyed *= kept
        self.all = [front for front in self.all if front.predicted + front.destroyed > 20]
