"""Whether walkers can get to a place, and which neutrals they must break if they cannot."""

import heapq
import math

import numpy as np

from bot.rules import Point, units
from bot.terrain import Choke
from bot.world import Units, World

_PX_A_HIT_POINT = 0.3
_CORRIDOR_PX = 48
_CORRIDOR_UNITS = 3


class Reach:
    def __init__(self, world: World) -> None:
        self._world = world
        self._begun: set[int] = set()
        """The chokes that we have set about opening."""

    def can_walk(self, from_px: Point, to_px: Point) -> bool:
        return math.isfinite(self._world.terrain.ground_distance_px(from_px, to_px))

    def can_get(self, from_px: Point, to_px: Point) -> bool:
        """On foot, if need be by breaking neutrals."""
        return self.can_walk(from_px, to_px) or bool(self._way(from_px, to_px))

    def door(self, from_px: Point, to_px: Point) -> Choke | None:
        """The first choke to break open, if there is no other way.

        A gap that lets a zergling through may still stop the army, so what is begun is finished.
        """
        terrain = self._world.terrain
        if self.can_walk(from_px, to_px):
            way = terrain.choke_path(from_px, to_px) if self._begun else []
        else:
            way = self._way(from_px, to_px)
        for choke in way:
            if choke.blocked or (choke.index in self._begun and self.blockers(choke)):
                self._begun.add(choke.index)
                return choke
        return None

    def blockers(self, choke: Choke) -> Units:
        """The neutrals in a corridor through the middle of a choke: no need to clear it all."""
        standing = self._world.units(choke.blocker_ids).that(~units.IS_INVINCIBLE)
        along = np.subtract(*choke.ends_px) / max(math.dist(*choke.ends_px), 1)
        aside_px = np.abs((standing.points - choke.center_px) @ along)
        aside_px -= units.WIDTH_PX[standing.type] / 2
        corridor = standing.where(aside_px < _CORRIDOR_PX)
        if corridor or not choke.blocked:
            return corridor
        return standing.take(aside_px.argsort(kind="stable")[:_CORRIDOR_UNITS])

    def life(self, choke: Choke) -> float:
        """The hit points that close a choke, or inf if it cannot be broken open."""
        standing = self._world.units(choke.blocker_ids)
        if not standing or units.IS_INVINCIBLE[standing.type].any():
            return math.inf
        return float(units.MAX_HP[self.blockers(choke).type].sum())

    def _way(self, from_px: Point, to_px: Point) -> list[Choke]:
        """The chokes of the cheapest way, those that can be broken included."""
        terrain = self._world.terrain
        start, goal = terrain.area_at(from_px), terrain.area_at(to_px)
        queue: list[tuple[float, int, tuple[int, ...]]] = [(0, start, ())] if start >= 0 else []
        done = set()
        while queue:
            cost, area, way = heapq.heappop(queue)
            if area == goal:
                return [terrain.chokes[index] for index in way]
            if area in done:
                continue
            done.add(area)
            at_px = terrain.chokes[way[-1]].center_px if way else from_px
            for choke in (terrain.chokes[index] for index in terrain.areas[area].chokes):
                beyond = sum(choke.areas) - area
                if beyond not in done:
                    toll = _PX_A_HIT_POINT * self.life(choke) if choke.blocked else 0
                    if math.isfinite(step := math.dist(at_px, choke.center_px) + toll):
                        heapq.heappush(queue, (cost + step, beyond, (*way, choke.index)))
        return []
