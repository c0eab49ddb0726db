"""Sites that have failed, and when each may be tried again."""

from collections import Counter

import numpy as np

from bot.economy.sites import center_px, tiles_of
from bot.rules import TILE_PX, Point, Race, Tech, UnitType, techs, units
from bot.runtime.arrays import BoolGrid
from bot.world import Units, World

_MOST_DOUBLINGS = 3
_BLIND_RETRY_BANS = 6
"""With no detector, a base with an unseen blocker is left for this many times the usual ban."""
_CREEP_MEMORY_FRAMES = 6000
_CREEP_REACH_PX = 12 * TILE_PX
_SPREADS_CREEP = units.IS_BUILDING & (units.RACE == Race.ZERG)
_MOBILE_DETECTOR = units.IS_DETECTOR & units.CAN_MOVE & ~units.IS_BUILDING


class Bans:
    def __init__(self, world: World, ban_frames: int) -> None:
        self._world, self._ban_frames = world, ban_frames
        self._until = np.zeros(world.size_tiles, np.int32)
        self.failures: Counter[Point] = Counter()
        self.hidden_blockers: dict[Point, int] = {}
        """The sites at which something unseen is in the way, and when that was last found."""

    def ban(self, kind: int, tile: Point, is_unexplained: bool = False) -> None:
        """Keep off all the ground under it, since whatever is in the way would block others too."""
        frame = self._world.frame
        frames = self._ban_frames << min(self.failures[tile], _MOST_DOUBLINGS)
        self._until[tiles_of(kind, tile)] = frame + frames
        self.failures[tile] += 1
        if is_unexplained and units.IS_DEPOT[kind]:
            self.hidden_blockers[tile] = frame

    def forgive(self, tile: Point) -> None:
        self.failures.pop(tile, None)
        self.hidden_blockers.pop(tile, None)

    def allowed_tiles(self) -> BoolGrid:
        return self._until <= self._world.frame

    def allows(self, tile: Point) -> bool:
        world = self._world
        if self._until[tile] > world.frame:
            return False
        if tile not in self.hidden_blockers:
            return True
        waited = world.frame - self.hidden_blockers[tile]
        overdue = waited >= _BLIND_RETRY_BANS * self._ban_frames * self.failures[tile]
        return overdue or bool(mobile_detectors(world) or scanners(world))

    def has_creep(self, kind: int, tile: Point) -> bool:
        """Whether creep keeps such a building off. An enemy's may recede, so that is forgotten."""
        world = self._world
        if units.RACE[kind] == Race.ZERG or not world.creep[tiles_of(kind, tile)].any():
            return False
        at_px = center_px(kind, tile)
        if world.frame - world.last_seen_at(at_px) < _CREEP_MEMORY_FRAMES:
            return True
        return bool(world.neutrals.that(_SPREADS_CREEP).near(at_px, _CREEP_REACH_PX))


def mobile_detectors(world: World) -> Units:
    return world.own.that(_MOBILE_DETECTOR).finished


def scanners(world: World) -> Units:
    """Those with the energy for a scan."""
    found = world.buildings.of(UnitType.COMSAT_STATION)
    return found.where(found.completed & (found.energy >= techs.ENERGY[Tech.SCANNER_SWEEP]))
