"""Tracks each ordered building, and walks a worker to its site in time."""

import math
from dataclasses import dataclass

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.economy.ferry import Ferry
from bot.economy.placement import Placement
from bot.economy.sites import Footprint, center_px
from bot.economy.wishes import Wish
from bot.rules import TILE_PX, Point, UnitOrder, UnitType, units
from bot.terrain import Body
from bot.world import Holder, Unit, World

WORKER_SPEED = 4.3  # pixels a frame, with corners and acceleration
_SETTING_OUT_FRAMES = 20
_DIRECT_PX = 14 * TILE_PX
_ARRIVED_PX = 3 * TILE_PX
_PATIENCE_FRAMES = 150
_IDLE_FRAMES = 240  # a builder that would wait longer goes back to mining
_CANCEL_HEALTH = 45


@dataclass
class Project:
    """A building, from the choice of its site until it is finished or lost."""

    id: int
    wish: Wish
    tile: Point
    start_frame: int = 0
    """When its money, power and prerequisites should all be there."""
    builder: int | None = None
    building: int | None = None
    deadline: int | None = None
    """When to try another site, once nothing but the site itself is in the way."""

    @property
    def center_px(self) -> Point:
        return center_px(self.wish.what, self.tile)


class Construction:
    def __init__(self, world: World, gate: Gate, placement: Placement) -> None:
        self._world, self._gate, self._placement = world, gate, placement
        self.projects: list[Project] = []
        self.ferry = Ferry(world, gate)
        self._next_id = 1

    @property
    def waiting(self) -> list[Project]:
        return [project for project in self.projects if project.building is None]

    def footprints(self) -> list[Footprint]:
        return [(project.wish.what, project.tile) for project in self.waiting]

    def open(self, wish: Wish) -> Project | None:
        """Start a project, if there is a site for it."""
        tile = self._placement.choose(wish, self.footprints())
        if tile is None:
            return None
        self.projects.append(Project(self._next_id, wish, tile))
        self._next_id += 1
        return self.projects[-1]

    def close(self, project: Project) -> None:
        self._dismiss(project)
        self.projects.remove(project)

    def frames_until_on_site(self, project: Project) -> int:
        builder = None if project.builder is None else self._world.unit(project.builder)
        return max(int(self._travel_frames(builder, project)) - 60, 0) if builder else 0

    def update(self) -> None:
        for project in list(self.projects) if self._world.frame % 2 else ():
            if project.building is None:
                self._advance(project)
            elif self._world.frame % 8 == 1:
                self._watch(project, self._world.unit(project.building))
        self.ferry.update()

    def _watch(self, project: Project, building: Unit | None) -> None:
        if building is None or building.completed or building.type != project.wish.what:
            self.close(project)
        elif building.hurt_frame > self._world.frame - 24 and (
            building.hp + building.shields < _CANCEL_HEALTH
            and building.build_frames_left > 24
            and self._world.frame - building.first_seen > 48
        ):
            self._gate.order(Do.CANCEL_CONSTRUCTION, building.id)

    def _advance(self, project: Project) -> None:
        world = self._world
        builder = None if project.builder is None else world.unit(project.builder)
        if builder and self.has_begun(project):
            return
        if project.builder is not None and builder is None:  # killed on the way
            self._placement.give_up_on(project.tile)
            self.close(project)
        elif builder is None:
            if world.frame % 4 == 1:
                self._hire(project)
        elif (early := project.start_frame - world.frame - _IDLE_FRAMES) > 0 and (
            early > self._travel_frames(builder, project)
        ):
            self._dismiss(project)
        elif project.deadline is not None and world.frame > project.deadline:
            self._placement.give_up_on(project.tile)
            self.close(project)
        else:
            self._command(project, builder)

    def has_begun(self, project: Project) -> bool:
        world, kind = self._world, UnitType(project.wish.what)
        found = world.buildings.near(project.center_px, 8).of(kind)
        if found:
            project.building = found[0].id
            self._dismiss(project)
        return bool(found)

    def _hire(self, project: Project) -> None:
        world = self._world
        workers = world.ledger.free(world.workers)
        workers = workers.where(workers.visible)
        if not workers:
            return
        busy = (workers.carrying > 0) | (workers.order == UnitOrder.MINING_MINERALS.value)
        on_gas = (workers.order >= UnitOrder.HARVEST1.value) & (
            workers.order <= UnitOrder.RETURN_GAS.value
        )
        cost = workers.distances_to(project.center_px) + 160 * busy + 640 * on_gas
        worker = workers[cost.argmin()]
        if project.start_frame - world.frame <= self._travel_frames(worker, project):
            project.builder = worker.id
            world.ledger.take(worker.id, Holder.CONSTRUCTION)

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
        world, gate, site = self._world, self._gate, project.center_px
        if self.ferry.carries(builder, site):
            return
        distance = math.dist(builder.at, site)
        next_door = world.terrain.area_at(builder.at) != world.terrain.area_at(site)
        if distance > (2 * _ARRIVED_PX if next_door else _DIRECT_PX):
            self._travel(project, builder)
            return
        if self._clears_minerals(project, builder):
            return
        due = project.start_frame <= world.frame + 8
        if due and project.deadline is None and gate.minerals >= units.MINERALS[project.wish.what]:
            project.deadline = world.frame + _PATIENCE_FRAMES + int(distance / 2)
        if not due:
            project.deadline = None
        if builder.order == UnitOrder.PLACE_BUILDING or gate.is_pending(builder.id):
            return
        explored = world.last_seen_at(site) >= 0
        if not (due and explored and gate.build(builder.id, project.wish.what, project.tile)):
            gate.move(builder.id, site)

    def _travel(self, project: Project, builder: Unit) -> None:
        world, base = self._world, project.wish.base
        if (world.frame // 2 + builder.id) % 8 and not builder.idle:
            return
        if base and project.wish.what == UnitType.NEXUS:
            route = world.paths.to_base(base, Body.SMALL)
        else:
            route = world.paths.to_point(project.center_px, Body.SMALL)
        self._gate.move(builder.id, route.waypoint(builder.at))

    def _clears_minerals(self, project: Project, builder: Unit) -> bool:
        """Mine out the patches that stand on a base's site."""
        world, base = self._world, project.wish.base
        if base is None or project.wish.what != UnitType.NEXUS:
            return False
        patch = world.units(base.blocking_mineral_ids).nearest(builder.at)
        if patch is None or not patch.visible:
            return False
        if builder.target != patch.id:
            self._gate.gather(builder.id, patch.id)
        return True
