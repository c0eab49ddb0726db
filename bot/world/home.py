"""The landmarks of our own corner of the map."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules import TILE_PX, Point
from bot.terrain import Base, Choke, Terrain

_FRONT_WITHIN_PX = 18 * TILE_PX


class Door(NamedTuple):
    """The one gap in a wall."""

    ends_px: tuple[Point, Point]
    """A line across it at its narrowest, from one side to the other."""
    width_px: int
    inside_px: Point
    """Open ground about three tiles behind it."""
    outside_px: Point
    """And as far before it."""

    @property
    def center_px(self) -> Point:
        (x0, y0), (x1, y1) = self.ends_px
        return (x0 + x1) // 2, (y0 + y1) // 2


@dataclass(frozen=True)
class Home:
    center_px: Point
    main: Base | None
    natural: Base | None
    ramp: Choke | None
    """The main's way out."""
    front: Choke | None
    """The natural's way out."""


def find_home(terrain: Terrain, start_tile: Point | None, fallback_px: Point) -> Home:
    """A staged scene may have no start, and an island start has no way out."""
    main = terrain.base_at(start_tile) if start_tile else None
    if main is None:
        return Home(fallback_px, None, None, None, None)
    natural = terrain.natural_of(main)
    rivals = [base for base in terrain.bases if base.is_start and base is not main]
    ways_out = [terrain.choke_path(main.center_px, rival.center_px) for rival in rivals]
    ramp = next((path[0] for path in ways_out if path), None)
    front = None
    if natural:
        inside = terrain.choke_path(main.center_px, natural.center_px)
        ramp = min(inside, key=lambda choke: choke.width_px, default=ramp)
        exits = [
            choke
            for rival in rivals
            for choke in terrain.choke_path(natural.center_px, rival.center_px)[:1]
            if math.dist(choke.center_px, natural.center_px) < _FRONT_WITHIN_PX
        ]
        front = max(exits, key=exits.count, default=None)
    return Home(main.center_px, main, natural, ramp, front)
