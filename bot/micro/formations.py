"""Places to stand."""

import math
from dataclasses import dataclass, field

import numpy as np

from bot.micro.squad import Squad
from bot.orders import TakeFormation
from bot.rules import TILE_PX, Point
from bot.runtime.arrays import Bools, IntGrid, Ints
from bot.runtime.kernels import kernel, subroutine

_SPACING_PX = 44
_REACH_SLOTS = 9
_KEEP_FRAMES = 480
_DEPTH_COST = 4.0
_SWAP_ROUNDS = 4
_END_GAP = 0.18  # of a plug: the half gap that each end of a line has besides
_SAG_PX = (0, 4)
"""The middle of a melee unit's body lies below its position."""
_BODY_PX = (24, 20)
"""Melee units cannot stand closer than this."""
_PLUG_PX = (34, 30)
"""The width and height that a melee unit denies to a zergling, less a margin for standing askew."""


@dataclass
class _Arcs:
    era: tuple[int, int] = (0, 0)
    slots: dict[tuple[Point, Point], IntGrid] = field(default_factory=dict)
    """The best first, by goal and point faced."""


def arc_slots(squad: Squad, order: TakeFormation) -> IntGrid:
    """The best places for a squad on arcs about the point faced, the front ones first."""
    arcs, key = squad.shared_state(_Arcs), (order.goal_px, order.facing_px)
    if (era := (squad.world.frame // _KEEP_FRAMES, len(squad.building_sites))) != arcs.era:
        arcs.era, arcs.slots = era, {}
    if key not in arcs.slots:
        arcs.slots[key] = _ranked_slots(squad, order)
    slots = arcs.slots[key][: len(squad.units)]
    return slots[np.hypot(*(slots - order.facing_px).T).argsort(kind="stable")]


def _ranked_slots(squad: Squad, order: TakeFormation) -> IntGrid:
    world = squad.world
    steps = np.arange(-_REACH_SLOTS, _REACH_SLOTS + 1) * _SPACING_PX
    slots = (np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2) + order.goal_px).astype(
        np.int32
    )
    slots = slots[((slots >= 0) & (slots < np.array(world.size_tiles) * TILE_PX)).all(axis=1)]
    tiles = slots[:, 0] // TILE_PX, slots[:, 1] // TILE_PX
    usable = squad.passable[tiles]
    usable &= world.terrain.nearest_area_tiles[tiles] == world.terrain.area_at(order.goal_px)
    for _, site_px in squad.building_sites:
        usable &= np.abs(slots - site_px).max(axis=1) > 3 * TILE_PX
    slots = slots[usable]
    if not len(slots):
        return np.array([order.goal_px], np.int32)
    depth_px = np.hypot(*(slots - order.facing_px).T) - math.dist(order.goal_px, order.facing_px)
    cost = np.hypot(*(slots - order.goal_px).T) + _DEPTH_COST * np.maximum(depth_px, -2 * depth_px)
    return slots[cost.argsort(kind="stable")]


def line_slots(ends_px: tuple[Point, Point]) -> IntGrid:
    """As few places between two ends as leave no gap for a zergling."""
    start, across = np.array(ends_px[0]), np.subtract(ends_px[1], ends_px[0])
    count = max(math.ceil((np.abs(across) / _PLUG_PX).max() - 2 * _END_GAP), 1)
    step = max(1 / (count + 2 * _END_GAP), 1 / max((np.abs(across) / _BODY_PX).max(), 1))
    shares = 0.5 + (np.arange(count) - (count - 1) / 2) * step
    return (start + np.outer(shares, across) - _SAG_PX).astype(np.int32)


@kernel
def assign(points: IntGrid, mask: Bools, slots: IntGrid) -> tuple[Bools, IntGrid]:
    """Pair units with slots, the nearest first. Returns who has one, and every unit's place."""
    placed, filled = np.zeros(len(points), np.bool_), np.zeros(len(slots), np.bool_)
    places = points.copy()
    for _ in range(len(slots)):
        unit, slot, least = -1, -1, np.inf
        for i in range(len(points)):
            for k in range(len(slots) if mask[i] and not placed[i] else 0):
                if not filled[k] and _squared(points, i, slots, k) < least:
                    unit, slot, least = i, k, _squared(points, i, slots, k)
        if unit >= 0:
            placed[unit] = filled[slot] = True
            places[unit, 0], places[unit, 1] = slots[slot, 0], slots[slot, 1]
    return placed, places


@kernel
def pair_up(points: IntGrid, rows: Ints, slots: IntGrid) -> IntGrid:
    """A slot for every unit: the first slots for row 0, and so on to row 2.

    Two of a row swap while that lessens the sum of squared walks, so that paths do not cross and
    the longest walk is short.
    """
    places, slot = np.empty_like(points), 0
    for row in range(3):
        for i in range(len(points)):
            if rows[i] == row:
                places[i, 0], places[i, 1] = slots[slot, 0], slots[slot, 1]
                slot += 1
    for _ in range(_SWAP_ROUNDS):
        for i in range(len(points)):
            for k in range(i):
                now = _squared(points, i, places, i) + _squared(points, k, places, k)
                swapped = _squared(points, i, places, k) + _squared(points, k, places, i)
                for axis in range(2 if rows[i] == rows[k] and swapped < now else 0):
                    places[i, axis], places[k, axis] = places[k, axis], places[i, axis]
    return places


@subroutine
def _squared(points: IntGrid, i: int, slots: IntGrid, k: int) -> float:
    return float((points[i, 0] - slots[k, 0]) ** 2 + (points[i, 1] - slots[k, 1]) ** 2)
