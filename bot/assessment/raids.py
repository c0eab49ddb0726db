"""The enemies that threaten our buildings."""

import numpy as np

from bot.assessment.groups import groups_of
from bot.assessment.signs import near_home
from bot.rules import TILE_PX, units
from bot.world.query import IS_SOLDIER, Units
from bot.world.world import World

RAID_PX = 9 * TILE_PX
_MEMORY_FRAMES = 96
_IS_HARMLESS = units.IS_DETECTOR & units.IS_ALWAYS_CLOAKED


def find_raids(world: World) -> list[Units]:
    """In groups, the most costly first."""
    enemies = world.enemies
    near = enemies.distances_to_nearest(world.buildings)
    kinds = enemies.type
    is_building = units.IS_BUILDING.take(kinds) & ~enemies.flying
    is_fighter = (IS_SOLDIER & ~_IS_HARMLESS).take(kinds)
    is_fighter &= enemies.last_seen >= world.frame - _MEMORY_FRAMES
    is_fighter |= units.IS_WORKER.take(kinds) & enemies.attacking & enemies.visible
    close = is_fighter & (near < np.maximum(RAID_PX, enemies.ground_range + 3 * TILE_PX))
    planted = near_home(world, enemies.where(is_building), 12)
    if not (planted or close.any()):
        return []
    intruders, raiders = enemies.where(is_fighter) + planted, enemies.where(close) + planted
    return groups_of(intruders.near_any(raiders, 6 * TILE_PX), 10 * TILE_PX)
