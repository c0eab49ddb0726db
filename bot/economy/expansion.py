"""Which base to take next."""

import math
from collections.abc import Callable

from bot.rules import TILE_PX, Point
from bot.terrain import Base
from bot.world import World

LEAST_MINERALS = 1500
_NO_GAS_PX = 40 * TILE_PX
_ISLAND_PX = 60 * TILE_PX
_ENEMY_WEIGHT = 0.5
_ENEMY_CLEARANCE_PX = 14 * TILE_PX


def free_bases(
    world: World,
    their_main: Base | None,
    is_usable: Callable[[Point], bool],
    by_air: bool,
    near_px: Point | None,
    least_minerals: int,
) -> list[Base]:
    """The best first: our main and natural, or else those nearest to `near_px` if it is given."""
    home, theirs = world.home, world.enemy_buildings.on_ground
    from_px = near_px or home.center_px
    rated = []
    for base in world.terrain.bases:
        if base in world.our_bases or base is their_main or not is_usable(base.depot_tile):
            continue
        if near_px is None and home.main:
            cost = float(world.terrain.base_distance_px[home.main.index, base.index])
        else:
            cost = world.terrain.ground_distance_px(from_px, base.center_px)
        if math.isinf(cost):
            if not by_air:
                continue
            cost = math.dist(from_px, base.center_px) + _ISLAND_PX
        if world.minerals_at(base).resources.sum() < least_minerals:
            continue
        if theirs.near(base.center_px, _ENEMY_CLEARANCE_PX):
            continue
        cost += 0 if base.geyser_ids else _NO_GAS_PX
        if their_main:
            cost -= _ENEMY_WEIGHT * math.dist(their_main.center_px, base.center_px)
        if near_px:
            is_second = bool(world.threat.ground_at(base.center_px))
        else:
            is_second = base is not home.natural and base is not home.main
        rated.append((is_second, cost, base.index))
    return [world.terrain.bases[index] for _, _, index in sorted(rated)]
