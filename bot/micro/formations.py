"""Places to stand."""

import math
from typing import Any

import numpy as np

from bot.orders import TakeFormation
from bot.rules import TILE_PX
from bot.runtime.arrays import IntGrid
from bot.terrain import Body
from bot.world import World

_SPACING_PX = 44
_REACH_SLOTS = 9
_KEEP_FRAMES = 240
_DEPTH_COST = 2.0


def arc_slots(world: World, order: TakeFormation, count: int, notes: dict[str, Any]) -> IntGrid:
    """The best `count` places on arcs about the point faced, the front ones first."""
    key = (order.goal_px, order.facing_px, world.frame // _KEEP_FRAMES, len(world.building_sites))
    if notes.get("arc_key") != key:
        notes["arc_key"], notes["arc"] = key, _ranked_slots(world, order)
    slots = notes["arc"][:count]
    return slots[np.hypot(*(slots - order.facing_px).T).argsort(kind="stable")]


def _ranked_slots(world: World, order: TakeFormation) -> IntGrid:
    steps = np.arange(-_REACH_SLOTS, _REACH_SLOTS + 1) * _SPACING_PX
    slots = (np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2) + order.goal_px).astype(
        np.int32
    )
    slots = slots[((slots >= 0) & (slots < np.array(world.size_tiles) * TILE_PX)).all(axis=1)]
    tiles = slots[:, 0] // TILE_PX, slots[:, 1] // TILE_PX
    usable = world.paths.passable(Body.LARGE)[tiles]
    usable &= world.terrain.nearest_area_tiles[tiles] == world.terrain.area_at(order.goal_px)
    for _, site_px in world.building_sites:
        usable &= np.abs(slots - site_px).max(axis=1) > 3 * TILE_PX
    slots = slots[usable]
    if not len(slots):
        return np.array([order.goal_px], np.int32)
    depth_px = np.hypot(*(slots - order.facing_px).T) - math.dist(order.goal_px, order.facing_px)
    cost = np.hypot(*(slots - order.goal_px).T) + _DEPTH_COST * np.maximum(depth_px, -2 * depth_px)
    return slots[cost.argsort(kind="stable")]
