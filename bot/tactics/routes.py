"""The routes that orders carry: plain ones, and those that mind the enemy."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from bot.orders import AttackArea, Order, Retreat
from bot.rules import TILE_PX, Point
from bot.runtime.arrays import FloatGrid
from bot.tactics.squads import Squad
from bot.terrain import Body, DistanceMap
from bot.world import World
from bot.world.constraints import tile_center_px, tile_of

_FRESH_FRAMES = 96
_DIRECT_PX = 10 * TILE_PX
_SAME_GOAL_PX = 5 * TILE_PX
_SAME_GOAL_SHARE = 0.25  # of the distance, for a goal that is far off
_RECENT_MAPS = 6
_AT_HAND_PX = 12 * TILE_PX
"""Danger this near the goal is what the squad has come for."""
_SEEN_COST = 5
_FLAK_COST = 40  # for each point of damage a frame
_BEARABLE_SHARE = 0.3  # of a squad's life
_STEP_PX = 48  # between the points of a path, on average
_CUT_OFF_FRAMES = 240
_CHECK_FRAMES = 32
_ALONG = np.linspace(0, 1, 32)[:, None]


class Routes:
    """A map costs a millisecond, so each is kept for a while and shared."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._bases_px = {base.center_px for base in world.terrain.bases}
        self._recent: list[DistanceMap] = []
        self._kept: list[tuple[str, int, DistanceMap]] = []
        self._cut_off_frame: dict[int, int] = {}
        self._safe_until: dict[int, int] = {}

    def to(self, squad: Squad, goal_px: Point) -> DistanceMap | None:
        """A base's own map, or one to a point near the goal, which serves while the goal moves."""
        if squad.flies:
            return None
        paths, gap_px = self._world.paths, math.dist(squad.center_px, goal_px)
        if goal_px in self._bases_px:
            return self._world.way_to(goal_px)
        if gap_px < _DIRECT_PX:
            return None
        near_px = max(_SAME_GOAL_PX, _SAME_GOAL_SHARE * gap_px)
        area_at = self._world.terrain.area_at
        for route in self._recent:
            its_px = route.goal_px or goal_px
            off_px = math.dist(its_px, goal_px)
            alike = off_px < _SAME_GOAL_PX or (
                off_px < near_px and area_at(its_px) == area_at(goal_px)
            )
            if alike and not route.stale:
                return route
        route = paths.to_point(tile_center_px(tile_of(goal_px)), Body.LARGE)
        self._recent = [route, *self._recent[: _RECENT_MAPS - 1]]
        return route

    def unseen(self, goal_px: Point) -> DistanceMap | None:
        """By air, out of the enemy's sight and fire."""
        threat = self._world.threat
        return self._map(
            "unseen", goal_px, Body.AIR, lambda: _SEEN_COST * threat.seen + _FLAK_COST * threat.air
        )

    def by_air(self, from_px: Point, goal_px: Point) -> DistanceMap | None:
        """Round air defences, or None if the straight way meets none."""
        flak = self._world.threat.air
        x, y = ((from_px + _ALONG * np.subtract(goal_px, from_px)) // TILE_PX).astype(np.intp).T
        if not flak[x, y].any():
            return None
        return self._map("air", goal_px, Body.AIR, lambda: _FLAK_COST * flak)

    def on_foot(self, goal_px: Point) -> DistanceMap | None:
        """Round the enemy's fire."""
        ground = self._world.threat.ground
        return self._map("ground", goal_px, Body.LARGE, lambda: 8 * np.minimum(ground, 4))

    def round_danger(self, squad: Squad, order: Order) -> Order:
        """The order, led round any fire on the way that the squad could not bear."""
        ground, frame = self._world.threat.ground, self._world.frame
        if order.route is None or frame < self._safe_until.get(squad.id, 0):
            return order
        if self._bears(squad, order.route, ground, order.goal_px):
            self._safe_until[squad.id] = frame + _CHECK_FRAMES
            return order
        route = self.on_foot(order.goal_px)
        if route is None or not self._bears(squad, route, ground, order.goal_px):
            return order  # the unit boss stops short of a fight that it would lose
        return replace(order, route=route)

    def fly(self, squad: Squad, order: Order, home_px: Point) -> Order:
        """The order, by a way round air defences; or a retreat, once the way back is closing."""
        world, at_px = self._world, squad.center_px
        is_cut_off = world.frame < self._cut_off_frame.get(squad.id, 0)
        back = self.by_air(at_px, home_px) if isinstance(order, AttackArea) or is_cut_off else None
        if back and not self._bears(squad, back, world.threat.air, at_px, 0.5):
            self._cut_off_frame[squad.id], is_cut_off = world.frame + _CUT_OFF_FRAMES, True
        if is_cut_off:
            return Retreat(home_px, back, reason="the way back is closing")
        if math.dist(at_px, order.goal_px) < _AT_HAND_PX:
            return order
        return replace(order, route=self.by_air(at_px, order.goal_px))

    def _bears(
        self, squad: Squad, route: DistanceMap, danger: FloatGrid, fight_px: Point, times: float = 1
    ) -> bool:
        """Whether the fire along a route, away from the fight itself, leaves the squad in shape."""
        points = np.array(route.path(squad.center_px) or [squad.center_px])
        points = points[np.hypot(*(points - fight_px).T) > _AT_HAND_PX] // TILE_PX
        frames = _STEP_PX / max(float(squad.units.speed.mean()), 1)
        damage = float(danger[points[:, 0], points[:, 1]].sum()) * frames
        life = float((squad.units.hp + squad.units.shields).sum())
        return damage < times * _BEARABLE_SHARE * life

    def _map(
        self, kind: str, goal_px: Point, body: Body, toll: Callable[[], FloatGrid]
    ) -> DistanceMap | None:
        """At most one is made in a frame."""
        frame = self._world.frame
        self._kept = [kept for kept in self._kept if frame - kept[1] < 2 * _FRESH_FRAMES]
        found = None
        for its_kind, made_frame, route in self._kept:
            if its_kind == kind and math.dist(route.goal_px or goal_px, goal_px) < _SAME_GOAL_PX:
                found = route
                if frame - made_frame < _FRESH_FRAMES:
                    return route
        if self._kept and self._kept[-1][1] == frame:
            return found
        route = self._world.paths.to_point(goal_px, body, (1 + toll()).astype(np.float32))
        self._kept.append((kind, frame, route))
        return route
