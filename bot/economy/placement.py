"""Chooses a building's tile from the constraints of its place."""

import numpy as np
from numpy.typing import NDArray

from bot.economy.sites import Footprint, Sites, center_px, tile_under
from bot.economy.walls import narrowing_tile
from bot.economy.wishes import Place, Rule, Wish
from bot.rules import TILE_PX, Point, UnitType, units
from bot.terrain import Base, Body
from bot.world import Opponent, Unit, Units, World
from bot.world.constraints import Constraint, Minimise, Within, air_distances, best_tile

ANYWHERE = Place(
    "anywhere", (Rule("near", "main", 1), Rule("far", "ramp", 0.2), Rule("beyond", "minerals", 6.5))
)
"""It leaves room for cannons by the mineral line."""
_BAD_TILE_FRAMES = 720
_ROOMY_SITES = 6
_LIGHT_WEIGHT = 0.2 * TILE_PX
_WAIT_WEIGHT = 1.0  # pixels of walking that a frame of waiting for power is worth


class Placement:
    def __init__(self, world: World, opponent: Opponent) -> None:
        self._world, self._opponent = world, opponent
        self.sites = Sites(world)
        self.lacks_room = False
        """The last large building found no powered site."""
        self._bad_until = np.zeros(world.size_tiles, np.int32)

    def choose(self, wish: Wish, planned: list[Footprint]) -> Point | None:
        """The top-left tile for a building, or None if there is no site yet."""
        kind = wish.what
        if kind == UnitType.NEXUS:
            return wish.base.depot_tile if wish.base else None
        if kind == UnitType.ASSIMILATOR:
            taken = {tile for _, tile in planned}
            tiles = (tile_under(kind, geyser.at) for geyser in self.free_geysers())
            return next(
                (tile for tile in tiles if tile not in taken and self.is_usable(tile)), None
            )
        place = wish.place or ANYWHERE
        tile = None
        if place.walls and units.TILES_WIDE[kind] > 2:
            tile = narrowing_tile(self._world, kind, self._allowed(kind, planned, True)[0], planned)
        tile = tile or self._best(kind, place, wish.base, planned)
        if tile is None and wish.base is None and kind != UnitType.PHOTON_CANNON:
            tile = self._best(kind, ANYWHERE, None, planned)
        if units.TILES_WIDE[kind] > 2:
            self.lacks_room = tile is None
        return tile

    def give_up_on(self, tile: Point) -> None:
        self._bad_until[tile] = self._world.frame + _BAD_TILE_FRAMES

    def is_usable(self, tile: Point) -> bool:
        return bool(self._bad_until[tile] <= self._world.frame)

    def free_geysers(self) -> Units:
        """At our bases, nearest to home first."""
        world = self._world
        ids = [geyser for base in world.our_bases for geyser in base.geyser_ids]
        return world.units(ids).of(UnitType.VESPENE_GEYSER).nearest_first(world.home.center_px)

    def frames_until_powered(self, kind: int, tile: Point) -> int | None:
        if not units.NEEDS_PSI[kind]:
            return 0
        pylons = self.sites.pylons().near(center_px(kind, tile), 9 * TILE_PX)
        if self.sites.powered(kind, pylons.finished)[tile]:
            return 0
        for wait in sorted({frames_until_finished(pylon) for pylon in pylons}):
            ready = pylons.where(np.array([frames_until_finished(p) <= wait for p in pylons]))
            if self.sites.powered(kind, ready)[tile]:
                return wait
        return None

    def _allowed(
        self, kind: int, planned: list[Footprint], walls: bool = False, squeeze: bool = False
    ) -> tuple[NDArray[np.bool_], NDArray[np.float32]]:
        world = self._world
        crowding = self.sites.crowding(kind, planned, walls, squeeze)
        return np.isfinite(crowding) & (self._bad_until <= world.frame), crowding

    def _best(
        self, kind: int, place: Place, base: Base | None, planned: list[Footprint]
    ) -> Point | None:
        world = self._world
        allowed, crowding = self._allowed(kind, planned, squeeze=base in (None, world.home.natural))
        offset = (int(units.TILES_WIDE[kind]) // 2, int(units.TILES_HIGH[kind]) // 2)
        by_corner = np.where(allowed, crowding * TILE_PX, 0)
        if units.NEEDS_PSI[kind]:
            by_corner += (
                300 * _WAIT_WEIGHT * ~self.sites.powered(kind, self.sites.pylons().finished)
            )
        constraints = [self._constraint(rule, base) for rule in place.rules]
        constraints += [
            Minimise(np.roll(by_corner, offset, (0, 1))),
            Minimise(world.threat.ground > 0, 12 * TILE_PX),
            Within(self._distances("base", base), high=1e9),  # a worker can walk there
        ]
        if kind == UnitType.PYLON and place is ANYWHERE and self._is_cramped(planned):
            constraints.append(Minimise(self.sites.dark_room(), -_LIGHT_WEIGHT))
        return best_tile(allowed, constraints, offset)

    def _is_cramped(self, planned: list[Footprint]) -> bool:
        room = np.isfinite(self.sites.crowding(UnitType.GATEWAY, planned)).sum()
        return room < _ROOMY_SITES * 4

    def _constraint(self, rule: Rule, base: Base | None) -> Constraint:
        if rule.kind == "in":
            terrain = self._world.terrain
            area = terrain.area_at(self._landmark_px(rule.landmark, base))
            return Within(terrain.nearest_area_tiles, area, area)
        distances = self._distances(rule.landmark, base)
        if rule.kind == "within":
            return Within(distances, high=rule.amount * TILE_PX)
        if rule.kind == "beyond":
            return Within(distances, low=rule.amount * TILE_PX)
        return Minimise(distances, rule.amount if rule.kind == "near" else -rule.amount)

    def _distances(self, landmark: str, base: Base | None) -> NDArray[np.float32]:
        """By ground to a base, and by air to anything else."""
        world, home = self._world, self._world.home
        bases = {"base": base or home.main, "main": home.main, "natural": home.natural}
        if goal := bases.get(landmark):
            return world.paths.to_base(goal, Body.SMALL).px
        return air_distances(world.size_tiles, self._landmark_px(landmark, base))

    def _landmark_px(self, landmark: str, base: Base | None) -> Point:
        world, home = self._world, self._world.home
        base = base or home.main
        if landmark == "minerals" and base:
            return world.mineral_line_px(base)
        if landmark == "center":
            return world.center_px
        if landmark == "unpowered" and (dark := unpowered(world)):
            return dark[0].at
        feature = {
            "base": base,
            "natural": home.natural,
            "ramp": home.ramp,
            "front": home.front or home.natural,
            "enemy": next(iter(self._opponent.starts), None),
        }.get(landmark)
        return feature.center_px if feature else home.center_px


WARP_FRAMES = 71
"""A Protoss building is finished this long after its listed build time."""


def frames_until_finished(unit: Unit) -> int:
    if unit.completed:
        return 0
    if not units.IS_BUILDING[unit.type]:
        return unit.build_frames_left
    return max(
        unit.first_seen + int(units.BUILD_FRAMES[unit.type]) + WARP_FRAMES - unit.last_seen, 1
    )


def unpowered(world: World) -> Units:
    buildings = world.buildings.that(units.NEEDS_PSI)
    return buildings.where(buildings.completed & ~buildings.powered)
