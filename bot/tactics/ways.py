"""Routes that mind the enemy: for reinforcements, for flyers, and for transports."""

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

_FRESH_FRAMES = 96
_SAME_GOAL_PX = 5 * TILE_PX
_AT_HAND_PX = 12 * TILE_PX
"""Danger this near the goal is what the squad has come for."""
_SEEN_COST = 5
_FLAK_COST = 40  # for each point of damage a frame
_BEARABLE_SHARE = 0.3  # of a squad's life
_STEP_PX = 48  # between the points of a path, on average
_CUT_OFF_FRAMES = 240


class Ways:
    """Each map is kept for a while, and at most one is made in a frame."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._kept: list[tuple[str, int, DistanceMap]] = []
        self._cut_off_frame: dict[int, int] = {}

    def unseen(self, goal_px: Point) -> DistanceMap | None:
        """By air, out of the enemy's sight and fire."""
        threat = self._world.threat
        return self._map(
            "unseen", goal_px, Body.AIR, lambda: _SEEN_COST * threat.seen + _FLAK_COST * threat.air
        )

    def by_air(self, goal_px: Point) -> DistanceMap | None:
        return self._map("air", goal_px, Body.AIR, lambda: _FLAK_COST * self._world.threat.air)

    def reinforce(self, squad: Squad, order: Order) -> Order:
        """The order, led round any danger on the way that the squad could not bear."""
        ground = self._world.threat.ground
        if order.route is None or self._bears(squad, order.route, ground, order.goal_px):
            return order
        route = self._map("ground", order.goal_px, Body.LARGE, lambda: 8 * np.minimum(ground, 4))
        if route is None or not self._bears(squad, route, ground, order.goal_px):
            return order  # the unit boss stops short of a fight that it would lose
        return replace(order, route=route)

    def fly(self, squad: Squad, order: Order, home_px: Point) -> Order:
        """The order, by a way round air defences; or a retreat, once the way back is closing."""
        world = self._world
        if not world.threat.air.any():
            return order
        back = self.by_air(home_px) if isinstance(order, AttackArea) else None
        if back and not self._bears(squad, back, world.threat.air, squad.center_px, 0.5):
            self._cut_off_frame[squad.id] = world.frame
        if world.frame - self._cut_off_frame.get(squad.id, -_CUT_OFF_FRAMES) < _CUT_OFF_FRAMES:
            return Retreat(home_px, back)
        if math.dist(squad.center_px, order.goal_px) < _AT_HAND_PX:
            return order
        return replace(order, route=self.by_air(order.goal_px))

    def _bears(
        self, squad: Squad, route: DistanceMap, danger: FloatGrid, fight_px: Point, times: float = 1
    ) -> bool:
        """Whether the fire along a route, away from the fight itself, leaves the squad in shape."""
        points = np.array(route.path(squad.center_px) or [squad.center_px])
        points = points[np.hypot(*(points - fight_px).T) > _AT_HAND_PX] // TILE_PX
        frames = _STEP_PX / max(float(squad.units.speed.mean()), 1)
        damage = float(danger[points[:, 0], points[:, 1]].sum()) * frames
        return damage < times * _BEARABLE_SHARE * float(
            (squad.units.hp + squad.units.shields).sum()
        )

    def _map(
        self, kind: str, goal_px: Point, body: Body, toll: Callable[[], FloatGrid]
    ) -> DistanceMap | None:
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
