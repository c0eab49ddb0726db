"""Who scouts, and where each scout looks next."""

import math

import numpy as np

from bot.orders import Order, Scout
from bot.rules import TILE_PX, Point, UnitType, units
from bot.tactics.squads import Role, Squad, Squads
from bot.terrain import Base, Body
from bot.world import Opponent, Sign, Stance, World
from bot.world.constraints import Minimise, Within, air_distances, best_tile, tile_center_px
from bot.world.query import IS_SOLDIER

_FIRST_LOOK_ENDS = 5200
_PATROL_FROM = 9000
_PATROL_EVERY_FRAMES = 2400
_STALE_FRAMES = 2400
_FRESH_FRAMES = 360
_NATURAL_WORTH_FRAMES = 900
_WORTH_PX_A_FRAME = 0.5


class Scouting:
    def __init__(self, world: World, opponent: Opponent, squads: Squads) -> None:
        self._world, self._opponent, self._squads = world, opponent, squads
        self._next_worker_frame = 0
        self._walkable = world.terrain.area_tiles >= 0

    def staff(self, stance: Stance, hunting: bool) -> None:
        """A worker looks first, and again now and then. The army hunts the last building."""
        world, squads = self._world, self._squads
        scouts = squads.members(Role.SCOUT)
        for worker in scouts.that(units.IS_WORKER):
            if self._is_worker_done():
                world.ledger.release(worker.id)
        if hunting:
            army = squads.members(Role.ARMY)
            spare = army.where(army.flying | (np.arange(len(army)) < 12 - len(scouts)))
            squads.assign(spare, Role.SCOUT)
        else:
            soldiers = scouts.that(IS_SOLDIER)
            squads.assign(soldiers, Role.ARMY)
        if stance.scout and not scouts and world.frame >= self._next_worker_frame:
            self._send_worker()

    def order(self, squad: Squad, hunting: bool) -> Order:
        world, old = self._world, squad.order
        if isinstance(old, Scout) and world.frame - world.last_seen_at(old.goal_px) > 16:
            rethink_frames = 96 if old.route and old.route.stale else 720
            if world.frame % rethink_frames >= 8:
                return old
        goal = self._hunt(squad) if hunting else self._look(squad)
        if squad.flies or math.dist(goal, squad.center_px) < 10 * TILE_PX:
            return Scout(goal, None)
        return Scout(goal, world.paths.to_point(goal, Body.SMALL if not hunting else Body.LARGE))

    def _send_worker(self) -> None:
        world = self._world
        workers = world.ledger.free(world.workers)
        workers = workers.where((workers.carrying == 0) & workers.visible)
        if workers and len(world.workers) >= 8 and not self._is_worker_done():
            self._squads.assign(
                workers.nearest_first(world.center_px).take(np.arange(1)), Role.SCOUT
            )
            found = self._opponent.main is not None
            self._next_worker_frame = max(world.frame + _PATROL_EVERY_FRAMES, _PATROL_FROM * found)

    def _is_worker_done(self) -> bool:
        world, opponent = self._world, self._opponent
        if Sign.WORKER_RUSH in opponent.signs and world.frame < _FIRST_LOOK_ENDS:
            return True
        if opponent.main is None:
            return not opponent.starts
        if world.frame < _PATROL_FROM:
            hunted = opponent.army.without(UnitType.ZEALOT).value > 0
            return hunted or world.frame > _FIRST_LOOK_ENDS
        return not self._stale_bases()

    def _stale_bases(self) -> list[Base]:
        """Where the enemy may have expanded since we last looked."""
        world, main = self._world, self._opponent.main
        guarded = [main, world.terrain.natural_of(main)] if main else []
        return [
            base
            for base in world.terrain.bases
            if world.frame - world.last_seen_at(base.center_px) > _STALE_FRAMES
            and not (base.is_island or base in guarded or base in world.enemy_bases)
        ]

    def _look(self, squad: Squad) -> Point:
        world, opponent, at = self._world, self._opponent, squad.center_px
        unseen = [start for start in opponent.starts if world.last_seen_at(start.center_px) < 0]
        bases = unseen if world.frame < _PATROL_FROM or not opponent.main else self._stale_bases()
        if bases:
            nearest = min(bases, key=lambda b: world.terrain.ground_distance_px(at, b.center_px))
            return nearest.center_px
        main = opponent.main
        if main is None:
            return world.home.center_px
        natural = world.terrain.natural_of(main)
        if natural and world.frame > 2700 and natural not in world.enemy_bases:
            unseen_frames = world.frame - world.last_seen_at(natural.center_px)
            if unseen_frames > _NATURAL_WORTH_FRAMES:
                return natural.center_px
        inside = (world.terrain.area_tiles == main.area) & world.game.map.buildable
        return self._stalest(
            inside, squad, [Minimise(air_distances(world.size_tiles, main.center_px), 0.5)]
        )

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
            reach = world.paths.to_point(world.home.center_px, Body.LARGE)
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
