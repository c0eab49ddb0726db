"""Places to stand."""

import math
from typing import Any

import numpy as np

from bot.orders import TakeFormation
from bot.rules import TILE_PX, Point
from bot.runtime.arrays import Bools, IntGrid
from bot.terrain import Body
from bot.world import World

_SPACING_PX = 44
_REACH_SLOTS = 9
_KEEP_FRAMES = 240
_DEPTH_COST = 4.0
_WIDEST_ARC = 0.8 * math.pi
_OPEN_SHARE = 0.8
_END_GAP = 0.18  # of a plug: the half gap that each end of a line has besides
_PLUG_PX = (34, 30)
"""The width and height that a zealot denies to a zergling, less a margin for standing askew."""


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


def arc_about(world: World, points: IntGrid, center_px: Point, radius_px: float) -> IntGrid | None:
    """A place for each point on ranks of an arc, such that no paths cross; None with no room."""
    offsets = points - center_px
    facing = math.atan2(*offsets.sum(axis=0)[::-1])
    bearings = (np.arctan2(offsets[:, 1], offsets[:, 0]) - facing + math.pi) % math.tau
    ranks = math.ceil(len(points) * _SPACING_PX / (_WIDEST_ARC * radius_px))
    file, rank = np.divmod(bearings.argsort(kind="stable").argsort(), ranks)
    angles = facing + (file - file.max() / 2) * _SPACING_PX / radius_px
    radii_px = radius_px + rank * _SPACING_PX
    places = center_px + radii_px[:, None] * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    places = places.clip(0, np.array(world.size_tiles) * TILE_PX - 1).astype(np.int32)
    tiles = places[:, 0] // TILE_PX, places[:, 1] // TILE_PX
    areas = world.terrain.nearest_area_tiles
    usable = world.paths.passable(Body.LARGE)[tiles]
    usable &= areas[tiles] == areas[points[:, 0] // TILE_PX, points[:, 1] // TILE_PX]
    return np.where(usable[:, None], places, points) if usable.mean() >= _OPEN_SHARE else None


def line_slots(ends_px: tuple[Point, Point]) -> IntGrid:
    """As few places between two ends as leave no gap for a zergling."""
    start, across = np.array(ends_px[0]), np.subtract(ends_px[1], ends_px[0])
    count = max(math.ceil((np.abs(across) / _PLUG_PX).max() - 2 * _END_GAP), 1)
    shares = (np.arange(count) + 0.5 + _END_GAP) / (count + 2 * _END_GAP)
    return (start + np.outer(shares, across)).astype(np.int32)


def assign(points: IntGrid, mask: Bools, slots: IntGrid) -> tuple[Bools, IntGrid]:
    """Pair units with slots, the nearest first. Returns who has one, and every unit's place."""
    placed, places = np.zeros(len(points), np.bool_), points.copy()
    candidates = mask.nonzero()[0]
    offsets = (points[candidates, None] - slots[None]).astype(np.float32)
    costs = np.hypot(offsets[..., 0], offsets[..., 1])
    for _ in range(min(costs.shape)):
        row, slot = divmod(int(costs.argmin()), len(slots))
        placed[candidates[row]], places[candidates[row]] = True, slots[slot]
        costs[row], costs[:, slot] = np.inf, np.inf
    return placed, places
