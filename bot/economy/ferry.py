"""Carries a builder by shuttle to a site that it cannot walk to."""

import math

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.bridge.writer import Command
from bot.rules import Point, UnitType
from bot.world import Holder, Unit, World

_IDLE_FRAMES = 48
_REPEAT_FRAMES = 24


class Ferry:
    """One shuttle, and one passenger at a time."""

    def __init__(self, world: World, gate: Gate) -> None:
        self._world, self._gate = world, gate
        self._shuttle: int | None = None
        self._passenger: int | None = None
        self._last_needed = self._next_order_frame = 0

    def carries(self, builder: Unit, site_px: Point) -> bool:
        """Whether the builder needs the ferry, which then commands it."""
        world = self._world
        aboard = builder.transport >= 0
        if not aboard and math.isfinite(world.terrain.ground_distance_px(builder.at, site_px)):
            if self._passenger == builder.id:
                self._passenger = None
            return False
        if self._passenger not in (None, builder.id):
            return True
        self._passenger, self._last_needed = builder.id, world.frame
        shuttle = self._hired()
        if shuttle and aboard:
            self._unload(shuttle, site_px)
        elif shuttle and self._may_order():
            self._gate.order(Do.LOAD, shuttle.id, builder.id)
            self._gate.order(Do.STOP, builder.id)  # or it may vanish into an assimilator
        return True

    def update(self) -> None:
        """Give the shuttle back once it is not needed, and has landed its passenger at a base."""
        world = self._world
        if world.frame - self._last_needed <= _IDLE_FRAMES:
            return
        self._passenger = None
        if self._shuttle is None:
            return
        shuttle = world.unit(self._shuttle)
        if shuttle and shuttle.id in world.own.transport:
            self._unload(shuttle, world.mineral_line_px(world.home.main or world.terrain.bases[0]))
        else:
            world.ledger.release(self._shuttle)
            self._shuttle = None

    def _unload(self, shuttle: Unit, at_px: Point) -> None:
        if self._may_order():
            self._gate.send(Command(Do.UNLOAD_ALL_POSITION, shuttle.id, -1, *at_px))

    def _may_order(self) -> bool:
        if self._world.frame < self._next_order_frame:
            return False
        self._next_order_frame = self._world.frame + _REPEAT_FRAMES
        return True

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
