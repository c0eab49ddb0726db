"""Chooses a building's tile from the constraints of its place."""

import math
from typing import TYPE_CHECKING

import numpy as np

from bot.economy.bans import Bans
from bot.economy.blockers import standing_on
from bot.economy.expansion import LEAST_MINERALS, free_bases
from bot.economy.ferry import transports
from bot.economy.holdups import Reason
from bot.economy.race_rules import EconomyRules
from bot.economy.sites import Footprint, Sites, addon_tile, center_px, in_field, tile_under
from bot.economy.tech_tree import frames_until_finished as frames_until_finished
from bot.economy.walls.slots import WallSlots
from bot.economy.wishes import Place, Rule, Wish
from bot.rules import TILE_PX, Point, UnitType, units
from bot.runtime.arrays import FloatGrid
from bot.runtime.budget import Budget
from bot.runtime.settings.economy import EconomySettings
from bot.terrain import Base, Body
from bot.world import Unit, Units, World
from bot.world.constraints import Constraint, Minimise, Within, air_distances, tile_costs

if TYPE_CHECKING:
    from bot.assessment import Assessment

_SEARCH_MS = 4.0
_ROOMY_SITES = 24
_LIGHT_WEIGHT = 0.2 * TILE_PX
_WAIT_PX = 300  # the walk that a site with power already is worth
_DANGER_PX = 12 * TILE_PX
_NO_ROOM_PX = 40 * TILE_PX
_SITES_IN_FIELD = 36
"""With fewer sites for a large building about it, a pylon may spoil them all by standing there."""


class Placement:
    def __init__(
        self,
        world: World,
        opponent: "Assessment | None",
        budget: Budget,
        rules: EconomyRules,
        settings: EconomySettings,
    ) -> None:
        self._world, self._opponent, self._budget = world, opponent, budget
        self.rules = rules
        self.sites = Sites(world)
        self.bans = Bans(world, settings.site_ban_frames)
        self.walls = WallSlots(world, rules, self.sites, self.bans, settings.wall_door_px)
        self.landings: dict[int, Footprint] = {}
        """By building: where it is about to land."""
        self.lacks_room = False
        """The last large building found no powered site."""

    def choose(self, wish: Wish, planned: list[Footprint]) -> Point | None:
        """The top-left tile for a building, or None if there is no site yet."""
        if wish.place and wish.place.walls:
            self.walls.finish_search()
        found = self.search(wish, planned, may_wait=False)
        return None if isinstance(found, Reason) else found

    def is_quick(self, wish: Wish) -> bool:
        """Whether its site is a base's or a geyser's, which takes no search."""
        if not units.IS_DEPOT[wish.what]:
            return bool(units.IS_REFINERY[wish.what])
        world, is_macro = self._world, self.rules.macro_depots
        if wish.base:
            return not (is_macro and wish.base in world.our_bases)
        return wish.place is None and not (is_macro and world.our_bases)

    def is_ready(self, wish: Wish) -> bool:
        """Whether a search may run now."""
        if wish.place and wish.place.walls and not self.walls.is_ready():
            return False
        return self._budget.allows(_SEARCH_MS)

    def search(self, wish: Wish, planned: list[Footprint], may_wait: bool) -> Point | Reason:
        """With `may_wait`, a place that lacks only power is not given up for another."""
        kind, rules = UnitType(wish.what), self.rules
        if self.is_quick(wish):
            taken = {tile for _, tile in planned}
            return (self._geyser if units.IS_REFINERY[kind] else self._base_site)(wish, taken)
        if slot := self.walls.slot_for(wish, planned):
            if self.frames_until_supported(kind, slot) is not None:
                return slot
            if may_wait and wish.place:
                return Reason.NO_POWER
        self.sites.survey(planned + self.walls.kept(planned), self.bans.allowed_tiles())
        place = self.walls.behind(wish.place or rules.places.get(kind, rules.anywhere))
        tile = self._best(kind, place, wish.base)
        stays = kind in rules.towers or wish.base is not None
        waits = (may_wait and units.NEEDS_PSI[kind]) or (stays and units.NEEDS_CREEP[kind])
        if tile is None and waits and self._best(kind, place, wish.base, is_supported=False):
            self.lacks_room |= wish.place is None and kind not in rules.towers
            return Reason.NO_POWER
        if tile is None and not stays and place is not rules.anywhere:
            tile = self._best(kind, rules.anywhere, None)
        if units.TILES_WIDE[kind] > 2 and rules.power:
            self.lacks_room = tile is None
        return tile or Reason.NO_SITE

    def is_usable(self, tile: Point) -> bool:
        """Whether a base's depot could be started on this top-left tile, as far as we know."""
        if not self.bans.allows(tile) or self.bans.has_creep(self._world.types.depot, tile):
            return False
        return all(landing != tile for _, landing in self.landings.values())

    def next_bases(
        self,
        by_air: bool = False,
        near_px: Point | None = None,
        least_minerals: int = LEAST_MINERALS,
    ) -> list[Base]:
        """The free bases, best first. Islands count if we have a transport, or `by_air`."""
        world, their_main = self._world, self._opponent.main if self._opponent else None
        by_air = by_air or bool(transports(world))
        return free_bases(world, their_main, self.is_usable, by_air, near_px, least_minerals)

    def free_geysers(self) -> Units:
        """At our bases, nearest to home first."""
        world = self._world
        ids = [geyser for base in world.our_bases for geyser in base.geyser_ids]
        return world.units(ids).of(UnitType.VESPENE_GEYSER).nearest_first(world.home.center_px)

    def has_addon_room(self, building: Unit) -> bool:
        tile = tile_under(building.type, building.at)
        return self.sites.has_addon_room(tile) and self.bans.allows(addon_tile(tile))

    def frames_until_supported(self, kind: int, tile: Point) -> int | None:
        """Until a site has the power that it needs. None if no pylon, begun or not, reaches it."""
        if not units.NEEDS_PSI[kind]:
            return 0
        pylons = self.sites.pylons().near(center_px(kind, tile), 9 * TILE_PX)
        waits = np.array([frames_until_finished(pylon) for pylon in pylons])
        for wait in sorted(set(waits.tolist())):
            if self.sites.powered(kind, pylons.where(waits <= wait))[tile]:
                return int(wait)
        return None

    def _base_site(self, wish: Wish, taken: set[Point]) -> Point | Reason:
        world = self._world
        for base in [wish.base] if wish.base else self.next_bases():
            tile, at_px = base.depot_tile, base.center_px
            if tile in taken or not self.is_usable(tile) or base in world.our_bases:
                continue
            if standing_on(world.enemy_buildings, wish.what, at_px):
                continue
            worker = world.workers.nearest(at_px)
            starts = (world.home.center_px, worker.at if worker else at_px)
            can_walk = any(world.terrain.ground_distance_px(s, at_px) < math.inf for s in starts)
            return tile if can_walk or world.counts[world.types.transport] else Reason.NO_BUILDER
        return Reason.NO_SITE

    def _geyser(self, wish: Wish, taken: set[Point]) -> Point | Reason:
        geysers = self.free_geysers()
        for geyser in geysers.nearest_first(wish.base.center_px) if wish.base else geysers:
            tile = tile_under(wish.what, geyser.at)
            if tile not in taken and self.bans.allows(tile):
                return tile
        return Reason.NO_SITE

    def _best(
        self, kind: UnitType, place: Place, base: Base | None, is_supported: bool = True
    ) -> Point | None:
        world, sites = self._world, self.sites
        is_tower = kind in self.rules.towers
        constraints = [self._constraint(rule, base) for rule in place.rules]
        constraints += [
            Minimise(world.threat.ground > 0, _DANGER_PX),
            Within(self._distances("base", base), high=1e9),  # a worker can walk there
        ]
        if kind is self.rules.power and self.rules.roomy:
            constraints += self._for_power(place, self.rules.roomy)
        middle = int(units.TILES_WIDE[kind]) // 2, int(units.TILES_HIGH[kind]) // 2
        xs, ys, costs = tile_costs(sites.fits(kind, is_supported, is_tower), constraints, middle)
        if units.NEEDS_PSI[kind]:
            costs[~sites.powered(kind, sites.pylons().finished)[xs, ys]] += _WAIT_PX
        return sites.cheapest(kind, xs, ys, costs, is_tower)

    def _for_power(self, place: Place, roomy: UnitType) -> list[Constraint]:
        """A pylon makes room where there is little, and one far from home is there to be used."""
        sites = self.sites
        if place is self.rules.anywhere:
            lit = sites.fits(roomy)
            if not self.lacks_room and lit.sum() >= _ROOMY_SITES:
                return []
            # Dark ground may lie in scraps, between buildings, that hold no large one.
            gained = in_field(sites.fits(roomy, is_supported=False) & ~lit)
            return [
                Minimise(sites.dark_room(), -_LIGHT_WEIGHT),
                Minimise(gained < _SITES_IN_FIELD / 2, _NO_ROOM_PX),
            ]
        if all(rule.kind in ("near", "far") for rule in place.rules):
            room = in_field(sites.fits(roomy, is_supported=False))
            return [Minimise(room < _SITES_IN_FIELD, _NO_ROOM_PX)]
        return []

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

    def _distances(self, landmark: str | Point, base: Base | None) -> FloatGrid:
        """By ground to a base, and by air to anything else."""
        world, home = self._world, self._world.home
        bases: dict[str | Point, Base | None]
        bases = {"base": base or home.main, "main": home.main, "natural": home.natural}
        if goal := bases.get(landmark):
            return world.paths.to_base(goal, Body.SMALL).px
        return air_distances(world.size_tiles, self._landmark_px(landmark, base))

    def _landmark_px(self, landmark: str | Point, base: Base | None) -> Point:
        if not isinstance(landmark, str):
            return landmark
        world, home = self._world, self._world.home
        base = base or home.main
        if landmark == "minerals" and base:
            return world.mineral_line_px(base)
        if landmark == "center":
            return world.center_px
        if landmark == "unpowered" and (dark := unpowered(world)):
            return dark[0].at
        others = [b for b in world.terrain.bases if b.is_start and b is not home.main]
        feature = {
            "base": base,
            "natural": home.natural,
            "ramp": home.ramp,
            "front": home.front or home.natural,
            "enemy": next(iter(self._opponent.starts if self._opponent else others), None),
        }.get(landmark)
        return feature.center_px if feature else home.center_px


def unpowered(world: World) -> Units:
    buildings = world.buildings.that(units.NEEDS_PSI)
    return buildings.where(buildings.completed & ~buildings.powered)
