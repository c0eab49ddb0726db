"""Carries a builder by shuttle to a site that it cannot walk to."""

import math

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.bridge.writer import Command
from bot.rules import Point, UnitType
from bot.world import Holder, Unit, World

_IDLE_FRAMES = 48


class Ferry:
    def __init__(self, world: World, gate: Gate) -> None:
        self._world, self._gate = world, gate
        self._shuttle: int | None = None
        self._last_needed = 0

    def carries(self, builder: Unit, site_px: Point) -> bool:
        """Whether the builder needs the ferry, which then commands it."""
        world = self._world
        aboard = builder.transport >= 0
        if not aboard and math.isfinite(world.terrain.ground_distance_px(builder.at, site_px)):
            return False
        self._last_needed = world.frame
        shuttle = self._hired()
        if shuttle and world.frame % 24 == 0:
            if aboard:
                self._gate.send(Command(Do.UNLOAD_ALL_POSITION, shuttle.id, -1, *site_px))
            else:
                self._gate.order(Do.LOAD, shuttle.id, builder.id)
        return True

    def update(self) -> None:
        world = self._world
        if self._shuttle is not None and world.frame - self._last_needed > _IDLE_FRAMES:
            if world.own.where(world.own.transport == self._shuttle):
                self._gate.order(Do.UNLOAD_ALL, self._shuttle)
            world.ledger.release(self._shuttle)
            self._shuttle = None

    def _hired(self) -> Unit | None:
        world = self._world
        if self._shuttle is not None and (shuttle := world.unit(self._shuttle)):
            return shuttle
        for shuttle in world.army.of(UnitType.SHUTTLE):
            if shuttle.id not in world.own.transport:
                self._shuttle = shuttle.id
                world.ledger.take(shuttle.id, Holder.CONSTRUCTION)
                return shuttle
        return None
