"""Tracks each ordered building, and walks a worker to its site in time."""

import math
from dataclasses import dataclass

import numpy as np

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.economy.blockers import Blockers, inside, standing_on
from bot.economy.ferry import Ferry
from bot.economy.flights import Flights
from bot.economy.placement import Placement
from bot.economy.race_rules import Builder, EconomyRules
from bot.economy.sites import Footprint, addon_tile, center_px, tile_under
from bot.economy.wishes import Wish
from bot.rules import TILE_PX, Point, UnitOrder, UnitType, units
from bot.runtime.settings.economy import EconomySettings
from bot.terrain import Base, Body
from bot.world import Holder, Unit, World
from bot.world.query import IS_SOLDIER

WORKER_SPEED = 4.3  # pixels a frame, with corners and acceleration
_SETTING_OUT_FRAMES = 20
_DIRECT_PX = 14 * TILE_PX
_RAIDED_PX = 7 * TILE_PX
_ARRIVED_PX = 3 * TILE_PX
_PATIENCE_FRAMES = 180
_RETRY_FRAMES = (6, 12, 24, 48, 48)
"""The wait after each order that starts nothing. After the last, the site is given up."""
_IDLE_FRAMES = 240  # a builder that would wait longer goes back to mining
_LOST_FRAMES = 720  # a builder that comes no nearer for this long cannot get there
_ESTIMATE_FRAMES = 96
_VOLLEY_FRAMES = 16  # of the fire on a building, what may land before a cancel does
_ON_THE_WAY = (UnitOrder.PLACE_BUILDING, UnitOrder.DRONE_START_BUILD, UnitOrder.DRONE_LAND)
_ON_GAS = np.zeros(UnitOrder.UNKNOWN + 1, np.bool_)
_ON_GAS[UnitOrder.HARVEST1 : UnitOrder.RETURN_GAS + 1] = True


@dataclass(eq=False)
class Project:
    """A building, from the choice of its site until it is finished or lost."""

    id: int
    wish: Wish
    tile: Point
    base: Base | None = None
    """The base whose depot it is."""
    start_frame: int = 0
    """When its money, power and prerequisites should all be there."""
    supported_in: int = 0
    """Frames until its site has power."""
    builder: int | None = None
    building: int | None = None
    deadline: int | None = None
    """When to try another site, once nothing but the site itself is in the way."""
    orders: int = 0
    next_order_frame: int = 0
    walk_frames: float = 0
    """For the worker that would be sent, as of `walk_known_frame`."""
    walk_known_frame: int = -_ESTIMATE_FRAMES
    nearest_px: float = math.inf
    """The least that its builder has had left to walk, as of `nearest_frame`."""
    nearest_frame: int = 0

    @property
    def center_px(self) -> Point:
        return center_px(self.wish.what, self.tile)


def best_worker(world: World, at_px: Point, min_health: float = 0) -> Unit | None:
    """The free worker that is missed the least on an errand there."""
    workers = world.ledger.free(world.workers)
    workers = workers.where(workers.visible & (workers.health >= min_health))
    if not workers:
        return None
    busy = (workers.carrying > 0) | (workers.order == UnitOrder.MINING_MINERALS.value)
    return workers[
        (workers.distances_to(at_px) + 160 * busy + 640 * _ON_GAS.take(workers.order)).argmin()
    ]


class Construction:
    def __init__(
        self, world: World, gate: Gate, placement: Placement, settings: EconomySettings
    ) -> None:
        self._world, self._gate, self._settings = world, gate, settings
        self.placement = placement
        self.rules: EconomyRules = placement.rules
        self.projects: list[Project] = []
        self.ferry = Ferry(world, gate)
        self.flights = Flights(world, gate, placement, self.footprints)
        self._blockers = Blockers(world, gate)
        self._addons: dict[int, tuple[Footprint, int, int]] = {}
        """By building: the add-on that it was last told to build, when, and how often."""
        self._next_id = 1

    @property
    def waiting(self) -> list[Project]:
        return [project for project in self.projects if project.building is None]

    def footprints(self) -> list[Footprint]:
        """What is about to be built or to land."""
        planned = [(int(project.wish.what), project.tile) for project in self.waiting]
        return [*planned, *self.placement.landings.values()]

    def sites_to_clear(self) -> list[tuple[int, Point]]:
        """The type and centre of each building that is about to be started or to land."""
        sites = [(int(p.wish.what), p.tile) for p in self.waiting if p.builder is not None]
        recent = self._world.frame - _PATIENCE_FRAMES
        sites += [site for site, frame, _ in self._addons.values() if frame > recent]
        sites += self.placement.landings.values()
        return [(kind, center_px(kind, tile)) for kind, tile in sites]

    def open(self, wish: Wish, tile: Point) -> Project:
        base = self._world.terrain.base_at(tile) if units.IS_DEPOT[wish.what] else None
        self.projects.append(Project(self._next_id, wish, tile, base))
        self._next_id += 1
        return self.projects[-1]

    def close(self, project: Project) -> None:
        self._dismiss(project)
        if project in self.projects:
            self.projects.remove(project)

    def order_addon(self, building: Unit, kind: UnitType) -> bool:
        """A site that refuses it several times running is given up, and the building moves."""
        frame, tile = self._world.frame, addon_tile(tile_under(building.type, building.at))
        _, last_frame, orders = self._addons.get(building.id, (None, -_LOST_FRAMES, 0))
        orders = orders if frame - last_frame < _PATIENCE_FRAMES else 0
        if orders and frame < last_frame + 2 * _RETRY_FRAMES[orders - 1]:
            return False
        if orders == len(_RETRY_FRAMES):
            self.placement.bans.ban(kind, tile)
            del self._addons[building.id]
            return False
        walkers = self._world.workers + self._world.army
        # What can walk blocks no add-on, except on the host's ground, where its builder may be.
        dug_in = standing_on(walkers.where(walkers.speed == 0), kind, center_px(kind, tile))
        is_blocked = dug_in or inside(walkers, building)
        sent = not is_blocked and self._gate.order(Do.BUILD_ADDON, building.id, extra=kind)
        if sent or is_blocked:
            self._addons[building.id] = (kind, tile), frame, orders + 1
        return sent

    def frames_until_on_site(self, project: Project) -> int:
        builder = None if project.builder is None else self._world.unit(project.builder)
        return max(int(self._travel_frames(builder, project)) - 60, 0) if builder else 0

    def update(self) -> None:
        frame = self._world.frame
        if not frame % 2:
            return
        for project in list(self.projects):
            if project.building is None:
                self._advance(project)
            elif frame % 8 == 1:
                self._watch(project, self._world.unit(project.building))
        if frame % 8 == 5:
            self.ferry.update()
            self._blockers.update()
            self.flights.update()
        if frame % 64 == 3 and self.rules.builder is Builder.STAYS:
            self._adopt_orphans()

    def has_begun(self, project: Project) -> bool:
        world = self._world
        if project.builder is None or not world.counts[project.wish.what]:
            return False
        found = world.buildings.near(project.center_px, 8).of(project.wish.what).on_ground
        if found:
            project.building = found[0].id
            self.placement.bans.forgive(project.tile)
            if self.rules.builder is not Builder.STAYS:
                self._dismiss(project)
        return bool(found)

    def _watch(self, project: Project, building: Unit | None) -> None:
        world = self._world
        if building is None or building.completed or building.type != project.wish.what:
            self.close(project)
        elif building.hurt_frame > world.frame - 24 and (
            building.hp + building.shields - _VOLLEY_FRAMES * world.threat.ground_at(building.at)
            < self._settings.cancel_health
            and building.build_frames_left > 24
            and world.frame - building.first_seen > 48
        ):
            self._gate.order(Do.CANCEL_CONSTRUCTION, building.id)
        elif self.rules.builder is Builder.STAYS:
            self._keep_staffed(project, building)

    def _keep_staffed(self, project: Project, building: Unit) -> None:
        """Replace a builder that has died, or is about to."""
        world, gate = self._world, self._gate
        builder = None if project.builder is None else world.unit(project.builder)
        if builder and builder.hurt_frame > world.frame - 24:
            if builder.hp < self._settings.militia_health and building.build_frames_left > 24:
                gate.order(Do.HALT_CONSTRUCTION, builder.id)
                self._dismiss(project)
            return
        if builder is None:
            project.builder = None
            raiders = world.enemies.that(IS_SOLDIER).armed.near(building.at, _RAIDED_PX)
            risky = world.threat.ground_at(building.at) and building.type not in self.rules.towers
            guards = world.army.near(building.at, _DIRECT_PX)
            if raiders.value > guards.value or (risky and not guards):
                return  # one after another, they would all die there
            if (builder := best_worker(world, building.at, min_health=0.5)) is None:
                return
            self._employ(project, builder)
        if builder.order != UnitOrder.CONSTRUCTING_BUILDING and not gate.is_pending(builder.id):
            gate.order(Do.RIGHT_CLICK_UNIT, builder.id, building.id)

    def _adopt_orphans(self) -> None:
        """Take on unfinished buildings that no project knows of."""
        buildings = self._world.buildings
        known = {project.center_px for project in self.projects}
        for found in buildings.where(~buildings.completed & ~units.IS_ADDON.take(buildings.type)):
            if found.at not in known:
                project = self.open(Wish(UnitType(found.type)), tile_under(found.type, found.at))
                project.building = found.id

    def _advance(self, project: Project) -> None:
        world = self._world
        if project.builder is None:
            if world.frame % 4 == 1:
                self._hire(project)
            return
        if project.next_order_frame and self.has_begun(project):
            return
        builder = world.unit(project.builder)
        if builder is None or builder.type != world.types.worker:  # killed on the way
            self._give_up(project)
        elif (early := project.start_frame - world.frame - _IDLE_FRAMES) > 0 and (
            early > self._travel_frames(builder, project)
        ):
            self._dismiss(project)
        elif project.deadline is not None and world.frame > project.deadline:
            self._give_up(project, builder)
        else:
            self._command(project, builder)

    def _give_up(self, project: Project, refused: Unit | None = None) -> None:
        """`refused` is the builder, if it was the site that failed."""
        world, kind, site = self._world, project.wish.what, project.center_px
        unexplained = False
        if refused and project.orders > 1:
            there = standing_on(world.own + world.enemies, kind, site)
            unexplained = not ((there.id != refused.id) & there.visible & ~there.hidden).any()
        self.placement.bans.ban(kind, project.tile, unexplained)
        world.trace.note("site", f"gave up a site for {UnitType(kind).name.lower()}", site)
        self.close(project)

    def _hire(self, project: Project) -> None:
        world = self._world
        due_in = project.start_frame - world.frame
        is_known = world.frame < project.walk_known_frame + _ESTIMATE_FRAMES
        if is_known and due_in > project.walk_frames + 2 * _SETTING_OUT_FRAMES:
            return
        if worker := best_worker(world, project.center_px):
            project.walk_frames = self._travel_frames(worker, project)
            project.walk_known_frame = world.frame
            if due_in <= project.walk_frames:
                self._employ(project, worker)

    def _employ(self, project: Project, worker: Unit) -> None:
        project.builder = worker.id
        project.nearest_px, project.nearest_frame = math.inf, self._world.frame
        self._world.ledger.take(worker.id, Holder.CONSTRUCTION)

    def _dismiss(self, project: Project) -> None:
        if project.builder is not None:
            self._world.ledger.release(project.builder)
        project.builder = project.deadline = None

    def _travel_frames(self, worker: Unit, project: Project) -> float:
        distance = self._world.terrain.ground_distance_px(worker.at, project.center_px)
        if math.isinf(distance):
            distance = 2 * math.dist(worker.at, project.center_px)
        return distance / WORKER_SPEED + _SETTING_OUT_FRAMES

    def _command(self, project: Project, builder: Unit) -> None:
        world, site, blockers = self._world, project.center_px, self._blockers
        next_door = world.terrain.area_at(builder.at) != world.terrain.area_at(site)
        if (next_door or builder.transport >= 0) and self.ferry.carries(builder, site):
            return
        is_blind = project.tile in self.placement.bans.hidden_blockers
        is_blind = is_blind and blockers.reveal(builder, site)
        distance = math.dist(builder.at, site)
        if distance > (2 * _ARRIVED_PX if next_door else _DIRECT_PX):
            self._travel(project, builder)
        elif project.base and self.placement.bans.has_creep(project.wish.what, project.tile):
            self.close(project)
        elif project.base and blockers.clears(builder, project.base):
            project.deadline, project.orders = None, 0
        elif is_blind:
            self._gate.move(builder.id, site)
        else:
            self._start(project, builder, distance)

    def _start(self, project: Project, builder: Unit, distance_px: float) -> None:
        world, gate, kind = self._world, self._gate, project.wish.what
        due = project.start_frame <= world.frame + 8
        if not due:
            project.deadline, project.orders = None, 0
        elif project.deadline is None and gate.minerals >= units.MINERALS[kind]:
            project.deadline = world.frame + _PATIENCE_FRAMES + int(distance_px / 2)
        if builder.order in _ON_THE_WAY or gate.is_pending(builder.id):
            return
        if due and world.frame >= project.next_order_frame:
            if project.orders == len(_RETRY_FRAMES):
                self._give_up(project, builder)
                return
            explored = world.last_seen_at(project.center_px) >= 0
            if explored and gate.build(builder.id, kind, project.tile):
                project.next_order_frame = world.frame + _RETRY_FRAMES[project.orders]
                project.orders += (
                    project.start_frame <= world.frame and distance_px < _DIRECT_PX / 2
                )
                return
        gate.move(builder.id, project.center_px)

    def _travel(self, project: Project, builder: Unit) -> None:
        world = self._world
        if (world.frame // 2 + builder.id) % 8 and not builder.idle:
            return
        route = world.paths.to_point(project.center_px, Body.SMALL)
        if (left_px := route.at(builder.at)) < project.nearest_px - TILE_PX:
            project.nearest_px, project.nearest_frame = left_px, world.frame
        if world.frame > project.nearest_frame + _LOST_FRAMES:
            self._give_up(project)
        else:
            self._gate.move(builder.id, route.waypoint(builder.at))
