"""What can be mined now: the patches and refineries that workers can use, and come back from."""

import math
from typing import NamedTuple

import numpy as np

from bot.economy.construction import WORKER_SPEED
from bot.economy.tech_tree import frames_until_finished
from bot.rules import TILE_PX, Point, races, units
from bot.runtime.settings.economy import EconomySettings
from bot.terrain import Base
from bot.world import Units, World

PER_PATCH = 2
PER_GEYSER = 3
FULL_PATCH = 3
"""A patch yields no more to more workers than this."""
_BODIES_PX = 72  # from the centre of a gun to that of a patch, beyond the gun's range
_GUNS_MATTER_PX = 24 * TILE_PX
_DROP_OFF_PX = 56  # from a depot's centre
_GEYSER_PX = 10 * TILE_PX
_ENEMY_BASE_PX = 14 * TILE_PX
_BLOCKED_FRAMES = 2400


class Resource(NamedTuple):
    id: int
    at: Point
    base: Base
    trip_px: float
    """To the depot."""
    is_far: bool = False
    """Its base has no depot of ours."""
    is_empty: bool = False


class Fields:
    def __init__(self, world: World, settings: EconomySettings) -> None:
        self._world, self._settings = world, settings
        self.patches: list[Resource] = []
        """Base by base, the nearest to the depot first."""
        self.refineries: list[Resource] = []
        """Those with gas left first."""
        self.by_id: dict[int, Resource] = {}
        self.guns = world.units([])
        """Enemies that stay put, and can shoot a worker."""
        self._raided_until: dict[int, int] = {}
        self._blocked_until: dict[int, int] = {}
        self._state: object = None

    def evacuate(self, base: Base) -> None:
        self._raided_until[base.index] = self._world.frame + self._settings.evacuate_frames

    def is_safe(self, base: Base) -> bool:
        return self._raided_until.get(base.index, 0) <= self._world.frame

    def block(self, resource: int) -> None:
        """Leave a resource that its workers cannot get to."""
        self._blocked_until[resource] = self._world.frame + _BLOCKED_FRAMES
        self._state = None

    def update(self, workers: int) -> bool:
        """Look again if anything that matters has changed, and now and then. Returns whether."""
        world, enemies = self._world, self._world.enemies
        self.guns = enemies.where(_is_gun(enemies))
        ready = self._ready_bases()
        state = (
            [(base.index, len(base.mineral_ids), self.is_safe(base)) for base in ready],
            world.finished_counts[world.types.refinery],
            len(self.guns),
            workers > FULL_PATCH * sum(not patch.is_far for patch in self.patches),
            world.frame // 256,
        )
        if state == self._state:
            return False
        self._state = state
        self._survey(ready, workers)
        return True

    def _ready_bases(self) -> list[Base]:
        """Those whose depot will be finished when a worker is there."""
        world = self._world
        depots = world.depots
        waiting = depots.where(~depots.completed & ~races.IS_MORPHED_BUILDING.take(depots.type))
        late = []
        for depot in waiting:
            walk_px = world.terrain.ground_distance_px(world.home.center_px, depot.at)
            lead_frames = walk_px / WORKER_SPEED + 60 if math.isfinite(walk_px) else 0
            if frames_until_finished(depot) > lead_frames:
                late.append(depot.at)
        return [base for base in world.our_bases if base.center_px not in late]

    def _survey(self, ready: list[Base], workers: int) -> None:
        patches = {base: self._usable(base, self._world.minerals_at(base)) for base in ready}
        safe = [base for base in ready if self.is_safe(base)]
        bases = safe if any(patches[base] for base in safe) else ready
        self.patches = [patch for base in bases for patch in patches[base]]
        finished = self._world.refineries.finished
        near = ((base, finished.near(base.center_px, _GEYSER_PX)) for base in bases)
        found = [refinery for base, group in near for refinery in self._usable(base, group)]
        self.refineries = sorted(found, key=lambda refinery: refinery.is_empty)
        if workers > FULL_PATCH * len(self.patches):
            self.patches += self._far_patches(ready)
        self.by_id = {resource.id: resource for resource in self.patches + self.refineries}

    def _usable(self, base: Base, group: Units, far_px: float = 0) -> list[Resource]:
        """Those for which no gun covers any part of the trip."""
        world, (x, y) = self._world, base.center_px
        guns = list(self.guns.near(base.center_px, _GUNS_MATTER_PX))
        found = []
        for unit in group.nearest_first(base.center_px):
            trip_px = math.dist(unit.at, base.center_px)
            shares = (1.0, 0.6, _DROP_OFF_PX / max(trip_px, _DROP_OFF_PX)) if guns else ()
            trip = [(x + (unit.x - x) * share, y + (unit.y - y) * share) for share in shares]
            if any(math.dist(g.at, at) < g.ground_range + _BODIES_PX for g in guns for at in trip):
                continue
            if self._blocked_until.get(unit.id, 0) <= world.frame:
                is_empty = unit.visible and not unit.resources
                found.append(
                    Resource(unit.id, unit.at, base, far_px or trip_px, far_px > 0, is_empty)
                )
        return found

    def _far_patches(self, ready: list[Base]) -> list[Resource]:
        """At the nearest safe base with no depot, however far if there is nothing else to mine."""
        world = self._world
        origins = [depot.at for depot in world.depots]
        if not origins and world.workers:
            origins = [world.workers.center]
        most_px = self._settings.far_mining_tiles * TILE_PX if self.patches else math.inf
        walks = [
            (
                min(world.terrain.ground_distance_px(at, base.center_px) for at in origins),
                base.index,
            )
            for base in world.terrain.bases
            if origins and base.mineral_ids and base not in ready
        ]
        for walk_px, index in sorted(walks):
            base = world.terrain.bases[index]
            if walk_px >= most_px:
                break
            is_theirs = world.enemy_buildings.that(units.IS_DEPOT).near(
                base.center_px, _ENEMY_BASE_PX
            )
            if is_theirs or world.threat.ground_at(world.mineral_line_px(base)):
                continue
            if found := self._usable(base, world.minerals_at(base), walk_px + 6 * TILE_PX):
                return found
        return []


def _is_gun(enemies: Units) -> np.ndarray:
    is_fixed = (enemies.speed == 0) | enemies.burrowed | units.IS_BUILDING.take(enemies.type)
    return np.asarray(is_fixed & (enemies.ground_dpf > 0) & (enemies.ground_range > 2 * TILE_PX))
