"""What a bot can ask about the game."""

import math

from bot.agent import Agent
from bot.api.mistakes import BotError, Spot, point_of
from bot.combat import Outcome, advantage
from bot.rules import Point, units
from bot.runtime.settings import Settings
from bot.terrain import Base, Body, DistanceMap, Terrain
from bot.world import Units, World


class Sight:
    _match: Agent | None = None

    @property
    def _agent(self) -> Agent:
        if self._match is None:
            raise BotError("the game has not begun: move this from __init__ to on_start")
        return self._match

    @property
    def world(self) -> World:
        """Everything that has been seen. The properties below are its commonest parts."""
        return self._agent.world

    @property
    def terrain(self) -> Terrain:
        """The map's areas, chokes and bases."""
        return self.world.terrain

    @property
    def settings(self) -> Settings:
        """The settings of this match."""
        return self._agent.briefing.settings

    @property
    def frame(self) -> int:
        """The frame's number. There are about 24 to a second."""
        return self.world.frame

    @property
    def units(self) -> Units:
        """All our units and buildings, finished or not."""
        return self.world.own

    @property
    def workers(self) -> Units:
        """Our finished workers."""
        return self.world.workers

    @property
    def army(self) -> Units:
        """Our finished units, without workers and overlords."""
        return self.world.army

    @property
    def buildings(self) -> Units:
        """Our buildings, finished or not."""
        return self.world.buildings

    @property
    def enemies(self) -> Units:
        """Enemy units and buildings that are in sight, or probably still where they were seen."""
        return self.world.enemies

    @property
    def enemy_buildings(self) -> Units:
        """The enemy's buildings, as last seen."""
        return self.world.enemy_buildings

    @property
    def patches(self) -> Units:
        """The map's mineral patches."""
        return self.world.neutrals.that(units.IS_MINERAL)

    @property
    def supply_used(self) -> int:
        """As the game displays it."""
        return self.world.supply

    @property
    def supply_total(self) -> int:
        """As the game displays it."""
        return self.world.stock.supply_total // 2

    @property
    def supply_left(self) -> int:
        """`supply_total` less `supply_used`."""
        return self.supply_total - self.supply_used

    @property
    def bases(self) -> list[Base]:
        """Where a depot of ours stands, finished or not."""
        return self.world.our_bases

    @property
    def home(self) -> Point:
        """The centre of our first base."""
        return self.world.home.center_px

    @property
    def enemy_target(self) -> Point:
        """Where to look for the enemy.

        It is the enemy's known building nearest to our home. With none, it is a start that we
        have not seen, and then the base that we have gone longest without seeing.
        """
        world = self.world
        if building := world.enemy_buildings.on_ground.nearest(self.home):
            return building.at

        def turn(base: Base) -> tuple[bool, int, bool, float]:
            walk_px = self.ground_distance(self.home, base)
            return (
                math.isinf(walk_px),
                world.last_seen_at(base.center_px),
                not base.is_start,
                walk_px,
            )

        base = min(world.terrain.bases, key=turn, default=None)
        return base.center_px if base else world.center_px

    def ground_distance(self, start: Spot, end: Spot) -> float:
        """The length of the walk in pixels, or `math.inf` if there is no way."""
        ends = point_of(start, "ground_distance"), point_of(end, "ground_distance")
        return self.terrain.ground_distance_px(*ends)

    def predict(self, ours: Units, theirs: Units) -> Outcome:
        """Simulate eleven seconds of a fight between two groups, from where they stand."""
        from bot.assessment.fights import predict

        return predict(self.world, ours, theirs)

    def would_win(self, ours: Units, theirs: Units) -> bool:
        """Whether the simulator gives us the better of that fight."""
        return advantage(self.predict(ours, theirs)) > 0

    def route_to(self, goal: Spot, small: bool = False) -> DistanceMap:
        """The way to a goal from everywhere: `self.route_to(goal).waypoint(unit.at)`.

        It goes round buildings. `small` admits gaps that only a zergling or a worker fits through.
        """
        body = Body.SMALL if small else Body.LARGE
        return self.world.paths.to_point(point_of(goal, "route_to"), body)
