"""Which base to take next."""

import math

from bot.economy import Economy
from bot.rules import TILE_PX, UnitType
from bot.terrain import Base
from bot.world import Opponent, World

_MIN_MINERALS = 1500
_NO_GAS_PX = 40 * TILE_PX
_ISLAND_PX = 60 * TILE_PX
_ENEMY_WEIGHT = 0.5
_ENEMY_CLEARANCE_PX = 14 * TILE_PX


def next_bases(
    world: World, opponent: Opponent, economy: Economy, by_air: bool = False
) -> list[Base]:
    """The free bases, best first. Islands count if we have a shuttle, or are asked to."""
    main, distances = world.home.main, world.terrain.base_distance_px
    if main is None:
        return []
    by_air = by_air or world.finished_counts[UnitType.SHUTTLE] > 0
    rated = []
    for base in world.terrain.bases:
        if base in world.our_bases or not economy.placement.is_usable(base.depot_tile):
            continue
        walk_px = float(distances[main.index, base.index])
        if math.isinf(walk_px) and not by_air:
            continue
        if world.minerals_at(base).resources.sum() < _MIN_MINERALS or base is opponent.main:
            continue
        if world.enemy_buildings.on_ground.near(base.center_px, _ENEMY_CLEARANCE_PX):
            continue
        cost = (
            walk_px
            if math.isfinite(walk_px)
            else math.dist(main.center_px, base.center_px) + _ISLAND_PX
        )
        cost += 0 if base.geyser_ids else _NO_GAS_PX
        if opponent.main:
            cost -= _ENEMY_WEIGHT * math.dist(opponent.main.center_px, base.center_px)
        rated.append((base is not world.home.natural, cost, base.index))
    return [world.terrain.bases[index] for _, _, index in sorted(rated)]
