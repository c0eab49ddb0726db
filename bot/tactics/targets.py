"""Where to attack: the base that is the weakest for the walk."""

import math

import numpy as np

from bot.assessment import Assessment
from bot.rules import TILE_PX, Point
from bot.tactics.reach import Reach
from bot.terrain import Base, Body
from bot.world import Units, World
from bot.world.constraints import (
    Minimise,
    air_distances,
    best_tile,
    tile_center_px,
    tile_of,
)

_PX_A_DOUBLING = 96 * TILE_PX
"""The detour that twice the odds are worth."""
_SURE_ODDS = 2.0
_LOYALTY_PX = 16 * TILE_PX
_DOOR_PX, _FERRY_PX = 20_000, 40_000
"""What a place costs that needs neutrals broken, or transports: any other comes first."""
_MOST_BUILDINGS = 6
_FRESH_FRAMES = 72


class Targets:
    """Keeps the army's odds at each place, and works out one or two afresh on each call."""

    def __init__(self, world: World, assessment: Assessment, reach: Reach) -> None:
        self._world, self._assessment, self._reach = world, assessment, reach
        self._odds: dict[Point, tuple[int, float, float]] = {}
        """By place: when it was judged, the odds, and the walk."""

    def choose(
        self, army: Units, from_px: Point, current: Point | None
    ) -> tuple[Point | None, float]:
        """The best place to attack, and the odds there."""
        frame, known = self._world.frame, self._odds
        places = self._places(from_px)
        stale = [at for at in places if at in known and frame - known[at][0] >= _FRESH_FRAMES]
        due = {current, min(stale, key=lambda at: known[at][0], default=None)}.intersection(stale)
        self._odds = {
            at: self._judge(at, army, from_px) if at in due or at not in known else known[at]
            for at in places
        }

        def cost(at_px: Point) -> float:
            _, odds, walk_px = self._odds[at_px]
            worth_px = _PX_A_DOUBLING * math.log2(min(odds, _SURE_ODDS))
            return walk_px - worth_px - _LOYALTY_PX * (at_px == current)

        best = min(places, key=cost, default=None)
        return best, self._odds[best][1] if best else self._assessment.odds

    def _judge(self, at_px: Point, army: Units, from_px: Point) -> tuple[int, float, float]:
        walk_px = self._world.terrain.ground_distance_px(from_px, at_px)
        if army and army.flying.all():
            walk_px = math.dist(from_px, at_px)
        elif math.isinf(walk_px):
            toll_px = _DOOR_PX if self._reach.can_get(from_px, at_px) else _FERRY_PX
            walk_px = math.dist(from_px, at_px) + toll_px
        return self._world.frame, self._assessment.odds_at(at_px, army, from_px), walk_px

    def _places(self, from_px: Point) -> list[Point]:
        """Their bases; failing those, or a way to any, their buildings; failing those, a start."""
        world, assessment = self._world, self._assessment
        places = [base.center_px for base in known_bases(world, assessment)]
        if not any(self._reach.can_walk(from_px, at_px) for at_px in places):
            buildings = world.enemy_buildings.on_ground.nearest_first(from_px)
            places += [building.at for building in buildings][:_MOST_BUILDINGS]
        unseen = [s.center_px for s in assessment.starts if world.last_seen_at(s.center_px) < 0]
        return places or sorted(unseen, key=lambda start: math.dist(start, from_px))[:1]


def known_bases(world: World, assessment: Assessment) -> list[Base]:
    """Where we have seen a depot of theirs, or can tell that there is one."""
    main, bases = assessment.main, world.enemy_bases
    is_deduced = main and main not in bases and world.last_seen_at(main.center_px) < 0
    return [*bases, main] if main and is_deduced else bases


def nearest_exposed_base(world: World, from_px: Point, danger: np.ndarray) -> Point | None:
    """The nearest enemy mineral line that lies outside a danger, such as cannon range."""
    lines = [tile_of(world.mineral_line_px(base)) for base in world.enemy_bases]
    exposed = (tile_center_px(tile) for tile in lines if not danger[tile])
    return min(exposed, key=lambda at_px: math.dist(at_px, from_px), default=None)


def landing_place(world: World, goal_px: Point, from_px: Point) -> Point | None:
    """Open ground in the goal's own area, out of the enemy's fire and on our side of it."""
    terrain, threat = world.terrain, world.threat
    allowed = (terrain.area_tiles == terrain.area_at(goal_px)) & world.paths.passable(Body.LARGE)
    to_goal_px = air_distances(world.size_tiles, goal_px)
    wishes = [
        Minimise(threat.ground + threat.air, 4000),
        Minimise(np.abs(to_goal_px - 9 * TILE_PX)),
        Minimise(air_distances(world.size_tiles, from_px), 0.3),
        Minimise(~world.game.map.buildable, 200),
    ]
    tile = best_tile(allowed, wishes)
    return tile_center_px(tile) if tile else None
