"""Carries a builder by air to a site that it cannot walk to."""

import math

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.bridge.writer import Command
from bot.rules import Point, Upgrade, units
from bot.world import Holder, Unit, Units, World

_IDLE_FRAMES = 48
_REPEAT_FRAMES = 24


def transports(world: World) -> Units:
    """Ours that can carry. An overlord needs an upgrade to."""
    kind = world.types.transport
    can_carry = not units.SUPPLY_GIVEN[kind] or world.upgrades[Upgrade.VENTRAL_SACS] > 0
    return world.own.where(world.own.are(kind) & world.own.completed & can_carry)


class Ferry:
    """One transport, and one passenger at a time."""

    def __init__(self, world: World, gate: Gate) -> None:
        self._world, self._gate = world, gate
        self._transport: int | None = None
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
        transport = self._hired()
        if transport and aboard:
            self._unload(transport, site_px)
        elif transport and self._may_order():
            self._gate.order(Do.LOAD, transport.id, builder.id)
            self._gate.order(Do.STOP, builder.id)  # or it may vanish into a refinery
        return True

    def update(self) -> None:
        """Give the transport back once it is not needed, and has landed its passenger at a base."""
        world = self._world
        if world.frame - self._last_needed <= _IDLE_FRAMES:
            return
        self._passenger = None
        if self._transport is None:
            return
        transport = world.unit(self._transport)
        if transport and transport.id in world.own.transport:
            self._unload(
                transport, world.mineral_line_px(world.home.main or world.terrain.bases[0])
            )
        else:
            world.ledger.release(self._transport)
            self._transport = None

    def _unload(self, transport: Unit, at_px: Point) -> None:
        if self._may_order():
            self._gate.send(Command(Do.UNLOAD_ALL_POSITION, transport.id, -1, *at_px))

    def _may_order(self) -> bool:
        if self._world.frame < self._next_order_frame:
            return False
        self._next_order_frame = self._world.frame + _REPEAT_FRAMES
        return True

    def _hired(self) -> Unit | None:
        world = self._world
        if self._transport is not None and (transport := world.unit(self._transport)):
            return transport
        for transport in world.ledger.borrowable(transports(world)):
            if transport.id not in world.own.transport:
                self._transport = transport.id
                world.ledger.take(transport.id, Holder.CONSTRUCTION)
                return transport
        return None
