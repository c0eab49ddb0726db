"""Clears a base's site: mines out small patches, and detects and kills what is buried there."""

import math

import numpy as np

from bot.bridge.gate import Gate
from bot.economy.bans import mobile_detectors, scanners
from bot.rules import TILE_PX, Point, Tech, UnitType, units
from bot.terrain import Base
from bot.world import Holder, Unit, Units, World

_IDLE_FRAMES = 48
_SCAN_FRAMES = 160
_ARRIVED_PX = 4 * TILE_PX


def standing_on(group: Units, kind: int, at_px: Point) -> Units:
    """Those on the ground whose boxes touch the tiles of such a building."""
    half_x, half_y = (int(n[kind]) * TILE_PX // 2 for n in (units.TILES_WIDE, units.TILES_HIGH))
    across = np.abs(group.x - at_px[0]) <= half_x + units.WIDTH_PX.take(group.type) // 2
    down = np.abs(group.y - at_px[1]) <= half_y + units.HEIGHT_PX.take(group.type) // 2
    return group.where(across & down & ~group.flying)


def inside(group: Units, building: Unit) -> Units:
    """Those on the ground whose boxes overlap a building's own, as its builder's does."""
    dx, dy, kind = group.x - building.x, group.y - building.y, building.type
    right_of_left = dx + units.RIGHT_PX.take(group.type) >= -units.LEFT_PX[kind]
    left_of_right = dx - units.LEFT_PX.take(group.type) <= units.RIGHT_PX[kind]
    below_top = dy + units.DOWN_PX.take(group.type) >= -units.UP_PX[kind]
    above_bottom = dy - units.UP_PX.take(group.type) <= units.DOWN_PX[kind]
    return group.where(right_of_left & left_of_right & below_top & above_bottom & ~group.flying)


class Blockers:
    def __init__(self, world: World, gate: Gate) -> None:
        self._world, self._gate = world, gate
        self._detector: int | None = None
        self._last_needed = self._next_scan_frame = 0

    def clears(self, builder: Unit, base: Base) -> bool:
        """Whether the builder has something to remove first, which it is then told to."""
        world = self._world
        patch = world.units(base.blocking_mineral_ids).nearest(builder.at)
        if patch and patch.visible:
            if builder.target != patch.id:
                self._gate.gather(builder.id, patch.id)
            return True
        there = standing_on(world.enemies, world.types.depot, base.center_px)
        buried = there.are(UnitType.SPIDER_MINE) | (there.burrowed & ~there.are(UnitType.LURKER))
        if target := there.where(buried & there.attackable).nearest(builder.at):
            self._gate.attack(builder.id, target.id)
        return target is not None

    def reveal(self, builder: Unit, at_px: Point) -> bool:
        """Bring detection to a site. Returns whether it is worth waiting for."""
        world = self._world
        self._last_needed = world.frame
        if detector := self._hired(at_px):
            self._gate.move(detector.id, at_px)
            return math.dist(detector.at, at_px) > _ARRIVED_PX
        ready = scanners(world)
        if not ready or world.frame < self._next_scan_frame:
            return False
        near = math.dist(builder.at, at_px) < _ARRIVED_PX
        if near and self._gate.cast(ready[0].id, Tech.SCANNER_SWEEP, at_px):
            self._next_scan_frame = world.frame + _SCAN_FRAMES
        return True

    def update(self) -> None:
        """Give the detector back once it is not needed."""
        if self._detector is not None and self._world.frame - self._last_needed > _IDLE_FRAMES:
            self._world.ledger.release(self._detector)
            self._detector = None

    def _hired(self, at_px: Point) -> Unit | None:
        """The nearest detector, unless the army needs it against something hidden."""
        world = self._world
        if self._detector is not None and (detector := world.unit(self._detector)):
            return detector
        found = world.ledger.borrowable(mobile_detectors(world))
        cloaked = world.enemies.where(world.enemies.cloaked & (world.enemies.speed > 0))
        found = found.where(found.distances_to_nearest(cloaked) > 4 * _ARRIVED_PX)
        if detector := found.nearest(at_px):
            self._detector = detector.id
            world.ledger.take(detector.id, Holder.CONSTRUCTION)
        return detector
