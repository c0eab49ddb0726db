"""The named parts of a map. Each `index` is a position in the list that `Terrain` holds."""

from dataclasses import dataclass

from bot.rules.maps import Point


@dataclass(eq=False)
class Area:
    """Open ground that cliffs, water and chokes enclose."""

    index: int
    center_px: Point
    """Its most open point."""
    size_tiles: int
    height: int
    """Of most of its tiles: 0, 2 or 4."""
    chokes: tuple[int, ...]
    bases: tuple[int, ...]


@dataclass(eq=False)
class Choke:
    """A narrow place where two areas meet."""

    index: int
    center_px: Point
    ends_px: tuple[Point, Point]
    width_px: int
    is_ramp: bool
    areas: tuple[int, int]
    blocker_ids: tuple[int, ...]
    """The neutrals that still stand of those that closed it."""
    blocked: bool
    """Whether even a small unit is stopped."""


@dataclass(eq=False)
class Base:
    """A place for a depot, and the resources that are left beside it."""

    index: int
    depot_tile: Point
    center_px: Point
    area: int
    mineral_ids: tuple[int, ...]
    geyser_ids: tuple[int, ...]
    blocking_mineral_ids: tuple[int, ...]
    """Small patches to mine out before the depot can be placed."""
    is_start: bool
    is_island: bool = False
    """Whether no start but itself can walk here at present."""
