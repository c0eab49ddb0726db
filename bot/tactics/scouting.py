"""Who scouts, and where each scout looks next."""

import math

import numpy as np

from bot.assessment import Sign
from bot.assessment.groups import groups_of
from bot.orders import Order, Scout
from bot.rules import TILE_PX, Point, units
from bot.tactics.outlook import Outlook
from bot.tactics.squads import Role, Squad, first
from bot.terrain import Base, Body
from bot.world import Units
from bot.world.constraints import Minimise, Within, air_distances, best_tile, tile_center_px
from bot.world.geometry import toward
from bot.world.query import IS_SOLDIER, is_among

_STAFF_FRAMES = 24
_FIRST_LOOK_ENDS = 5200
_PATROL_FROM = 9000
_PATROL_EVERY_FRAMES = 1500
_STALE_FRAMES = 2400
_FRESH_FRAMES = 360
_GIVE_UP_FRAMES = 960
_NATURAL_WORTH_FRAMES = 900
_WORTH_PX_A_FRAME = 0.5
_HUNTING_WALKERS = 12
_GROUP_PX, _SHADOW_PX = 8 * TILE_PX, 5 * TILE_PX
_MAIN_FORCE = 0.3  # of the soldiers that we know of
_OUTSIDE_TILES = 16
_CHASER_SPEED = 4.5
_CHASER_RANGE_PX = 64


class Scouting:
    """A worker looks first. Later a spare flyer and a worker patrol, and at the end all hunt."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._world, self._squads = outlook, outlook.world, outlook.squads
        self._assessment = outlook.assessment
        self._next_frame = self._next_worker_frame = 0
        self._walkable = outlook.world.terrain.area_tiles >= 0
        self._tried_frames: dict[Point, int] = {}
        """When a scout last set out for a base. One that it cannot get to must not hold it up."""
        self._was_hunting = False

    def staff(self) -> None:
        world, squads, hunting = self._world, self._squads, self._outlook.is_hunting
        if world.frame < self._next_frame and hunting == self._was_hunting:
            return
        self._next_frame, self._was_hunting = world.frame + _STAFF_FRAMES, hunting
        scouts = squads.members(Role.SCOUT)
        workers, soldiers = scouts.that(units.IS_WORKER), scouts.that(~units.IS_WORKER)
        if workers and self._is_worker_done():
            squads.dismiss(workers)
        if hunting:
            army = squads.members(Role.ARMY, Role.LOOKOUT)
            walkers = army.where(~army.flying & (army.transport < 0))
            wanted = _HUNTING_WALKERS - len(soldiers.on_ground)
            squads.assign(army.where(army.flying) + first(walkers, wanted), Role.SCOUT)
        else:
            squads.dismiss(soldiers)
            squads.assign(self._flyers(soldiers), Role.SCOUT)
        if self._outlook.stance.scout and not workers and world.frame >= self._next_worker_frame:
            self._send_worker()

    def order(self, squad: Squad) -> Order:
        world, old, hunting = self._world, squad.order, self._outlook.is_hunting
        if isinstance(old, Scout) and world.frame - world.last_seen_at(old.goal_px) > 16:
            tried_frame = self._tried_frames.get(old.goal_px, -_GIVE_UP_FRAMES)
            rethink_frames = 96 if old.route and old.route.stale else 720
            if world.frame % rethink_frames >= 8:
                return self._go(squad, old.goal_px, old.reason) if squad.flies else old
            if world.frame - tried_frame < _GIVE_UP_FRAMES and not hunting:
                return self._go(squad, old.goal_px, old.reason)
        if hunting:
            return self._go(squad, self._hunt(squad), "looking for the last buildings")
        return self._go(squad, *self._look(squad))

    def _go(self, squad: Squad, goal_px: Point, reason: str) -> Order:
        world, route = self._world, None
        if not squad.flies and math.dist(goal_px, squad.center_px) >= 10 * TILE_PX:
            if world.frame >= _PATROL_FROM and not self._outlook.is_hunting:
                route = self._outlook.routes.on_foot(goal_px)
            body = Body.LARGE if self._outlook.is_hunting else Body.SMALL
            route = route or world.paths.to_point(goal_px, body)
        return Scout(goal_px, route, reason=reason)

    def _flyers(self, scouting: Units) -> Units:
        """Any that can go, until the enemy is found. After that, one that the army can spare."""
        world, doctrine = self._world, self._outlook.doctrine
        is_lost = self._assessment.main is None and bool(self._assessment.starts)
        has_work = self._needs_a_sentry or (world.frame >= _PATROL_FROM and self._stale_bases(None))
        if not (is_lost or has_work):
            return scouting.where(
                np.array([self._is_on_its_way(unit) for unit in scouting.id], bool)
            )
        spare = self._squads.members(Role.ARMY, Role.LOOKOUT)
        laden = is_among(spare.id, world.army.transport)
        spare = spare.where(~laden).take(
            (~is_among(spare.id[~laden], scouting.id)).argsort(kind="stable")
        )
        found = spare.of()
        for kind in doctrine.air_scouts:
            able = spare.of(kind)
            if is_lost or (len(able) > 1 and kind == doctrine.detector):
                found += able
        return first(found, 2 if is_lost else 1)

    @property
    def _needs_a_sentry(self) -> bool:
        """An army that waits must know when theirs sets out, and a cloaked flyer can tell it."""
        is_cloaked = units.IS_ALWAYS_CLOAKED[self._outlook.doctrine.detector]
        return bool(is_cloaked and self._assessment.main and not self._outlook.attacking)

    def _sentry_px(self, main: Base) -> Point:
        """Just ahead of the foremost of their main force, or else outside their natural."""
        world, home_px = self._world, self._world.home.center_px
        soldiers = world.enemies.that(IS_SOLDIER).on_ground.seen_since(world.frame - _FRESH_FRAMES)
        groups = groups_of(soldiers, _GROUP_PX)
        if groups and groups[0].value > _MAIN_FORCE * self._assessment.army.value:
            return toward(groups[0].center, home_px, _SHADOW_PX)
        gate_px = (world.terrain.natural_of(main) or main).center_px
        return world.way_to(home_px).waypoint(gate_px, _OUTSIDE_TILES)

    def _is_on_its_way(self, unit: int) -> bool:
        squads = (squad for squad in self._squads.with_role(Role.SCOUT) if unit in squad.units.id)
        goals = (squad.order.goal_px for squad in squads if squad.flies and squad.order)
        return any(self._world.frame - self._world.last_seen_at(at) > _STALE_FRAMES for at in goals)

    def _send_worker(self) -> None:
        world = self._world
        if len(world.workers) < 8 or self._is_worker_done():
            return
        workers = world.ledger.free(world.workers)
        if workers := workers.where((workers.carrying == 0) & workers.visible):
            self._squads.assign(first(workers.nearest_first(world.center_px), 1), Role.SCOUT)
            found = self._assessment.main is not None
            self._next_worker_frame = max(world.frame + _PATROL_EVERY_FRAMES, _PATROL_FROM * found)

    def _is_worker_done(self) -> bool:
        world, assessment, home_px = self._world, self._assessment, self._world.home.center_px
        if Sign.WORKER_RUSH in assessment.signs and world.frame < _FIRST_LOOK_ENDS:
            return True
        if world.frame >= _PATROL_FROM and assessment.main:
            return not self._stale_bases(home_px)
        if not any(self._outlook.reach.can_walk(home_px, s.center_px) for s in assessment.starts):
            return True
        if assessment.main is None:
            return False
        army = assessment.army
        hunted = ((army.speed > _CHASER_SPEED) | (army.ground_range > _CHASER_RANGE_PX)).any()
        return bool(hunted) or world.frame > _FIRST_LOOK_ENDS

    def _stale_bases(self, walking_from_px: Point | None) -> list[Base]:
        """Where the enemy may have expanded or built since we last looked.

        A walker keeps away from the bases that they are known to hold, and a flyer from those
        where it would be seen and shot.
        """
        world, main = self._world, self._assessment.main
        held = [*world.enemy_bases, main, world.terrain.natural_of(main) if main else None]
        found = []
        for base in world.terrain.bases:
            at_px = base.center_px
            if world.frame - world.last_seen_at(at_px) <= _STALE_FRAMES:
                continue
            if walking_from_px is None:
                tile = at_px[0] // TILE_PX, at_px[1] // TILE_PX
                found += [base] * (not (world.threat.detected[tile] and world.threat.air[tile]))
            elif base not in held and self._outlook.reach.can_walk(walking_from_px, at_px):
                found.append(base)
        return found

    def _look(self, squad: Squad) -> tuple[Point, str]:
        world, main, at_px = self._world, self._assessment.main, squad.center_px
        if main and squad.flies and self._needs_a_sentry:
            return self._sentry_px(main), "watching for their army"
        if main is None or world.frame < _PATROL_FROM:
            starts, reason = self._assessment.starts, "looking for their main"
            bases = [start for start in starts if world.last_seen_at(start.center_px) < 0]
        else:
            bases, reason = (
                self._stale_bases(None if squad.flies else at_px),
                "looking for new bases",
            )
        if bases:
            goal_px = min((base.center_px for base in bases), key=lambda at: self._cost(squad, at))
            self._tried_frames[goal_px] = world.frame
            return goal_px, reason
        if main is None or world.frame >= _PATROL_FROM:
            return world.home.center_px, "nothing is left to look at"
        natural = world.terrain.natural_of(main)
        if natural and world.frame > 2700 and natural not in world.enemy_bases:
            unseen_frames = world.frame - world.last_seen_at(natural.center_px)
            if unseen_frames > _NATURAL_WORTH_FRAMES:
                return natural.center_px, "checking their natural"
        inside = (world.terrain.area_tiles == main.area) & world.game.map.buildable
        near_depot = Minimise(air_distances(world.size_tiles, main.center_px), 0.5)
        return self._stalest(inside, squad, [near_depot]), "watching their main"

    def _cost(self, squad: Squad, goal_px: Point) -> tuple[bool, float]:
        """The nearest first, of those that no scout has lately set out for."""
        distance = math.dist if squad.flies else self._world.terrain.ground_distance_px
        walk_px = distance(squad.center_px, goal_px)
        tried_frames = self._world.frame - self._tried_frames.get(goal_px, -_STALE_FRAMES)
        return tried_frames < _STALE_FRAMES or math.isinf(walk_px), walk_px

    def _hunt(self, squad: Squad) -> Point:
        """Bases first, and then every tile that a building could stand on or float over."""
        world = self._world
        others = [
            s.order.goal_px
            for s in self._squads.all
            if s is not squad and isinstance(s.order, Scout)
        ]
        allowed = np.ones(world.size_tiles, np.bool_)
        if not squad.flies:
            is_home = self._outlook.reach.can_walk(squad.center_px, world.home.center_px)
            reach = world.paths.to_point(
                world.home.center_px if is_home else squad.center_px, Body.LARGE
            )
            allowed = np.isfinite(reach.px) & world.game.map.buildable
        for x, y in others:
            allowed[
                max(x // TILE_PX - 8, 0) : x // TILE_PX + 9,
                max(y // TILE_PX - 8, 0) : y // TILE_PX + 9,
            ] = False
        elsewhere = np.ones(world.size_tiles, np.float32)
        for base in world.terrain.bases:
            elsewhere[base.depot_tile[0] - 1 : base.depot_tile[0] + 5, base.depot_tile[1] + 1] = 0
        preferences = [Minimise(elsewhere, 1500)]
        if squad.flies:
            preferences.append(Minimise(self._walkable, 800))
        return self._stalest(allowed, squad, preferences)

    def _stalest(self, allowed: np.ndarray, squad: Squad, preferences: list[Minimise]) -> Point:
        """The tile whose news is worth the most for the walk."""
        world = self._world
        age = np.minimum(world.frame - world.seen_frame, 4 * _STALE_FRAMES)
        tile = best_tile(
            allowed,
            [
                Within(age, low=_FRESH_FRAMES),
                Minimise(age, -_WORTH_PX_A_FRAME),
                Minimise(air_distances(world.size_tiles, squad.center_px)),
                *preferences,
            ],
        )
        return tile_center_px(tile) if tile else world.center_px
