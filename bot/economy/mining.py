"""Keeps each free worker locked to a patch or a geyser, and balances them across bases."""

import math
from collections import Counter

import numpy as np

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.bridge.observation import MAX_UNITS
from bot.economy.construction import WORKER_SPEED
from bot.economy.placement import frames_until_finished
from bot.rules import TILE_PX, UnitOrder, UnitType
from bot.terrain import Base, Body
from bot.world import Unit, Units, World

PER_PATCH = 2
PER_GEYSER = 3
MINERALS_A_FRAME = 0.046
GAS_A_FRAME = 0.071
BALANCE_FRAMES = 16
_UNASSIGNED = -1
_WALK_BY_ROUTE_PX = 22 * TILE_PX
_UNSAFE_FRAMES = 240
_CUT_OFF_FRAMES = 480
_LOOK_AHEAD_TILES = (6, 16, 28)


def _order_mask(*orders: UnitOrder) -> np.ndarray:
    return np.isin(np.arange(UnitOrder.UNKNOWN + 1), orders)


_SEEKING = _order_mask(
    UnitOrder.MOVE_TO_MINERALS, UnitOrder.WAIT_FOR_MINERALS, UnitOrder.MOVE_TO_GAS
)
_BUSY = _order_mask(
    UnitOrder.MINING_MINERALS,
    UnitOrder.WAIT_FOR_GAS,
    UnitOrder.HARVEST_GAS,
    UnitOrder.RETURN_MINERALS,
    UnitOrder.RETURN_GAS,
    UnitOrder.HARVEST1,
    UnitOrder.HARVEST2,
    UnitOrder.HARVEST3,
    UnitOrder.HARVEST4,
    UnitOrder.RESET_COLLISION,
    UnitOrder.RESET_HARVEST_COLLISION,
)


class Mining:
    def __init__(self, world: World, gate: Gate) -> None:
        self._world, self._gate = world, gate
        self._resource_of = np.full(MAX_UNITS, _UNASSIGNED, np.int32)
        self._base_of: dict[int, Base] = {}
        """By patch or assimilator, for those that can be worked now."""
        self._patches: list[Unit] = []
        self._unsafe_until: dict[int, int] = {}
        self._cut_off_until: dict[int, int] = {}
        self.gas_workers_wanted = 0
        self.mineral_rate = self.gas_rate = 0.0
        """Income a frame."""

    def evacuate(self, base: Base) -> None:
        """Send a base's workers to another, if there is a safe one."""
        self._unsafe_until[base.index] = self._world.frame + _UNSAFE_FRAMES

    def is_safe(self, base: Base) -> bool:
        return self._unsafe_until.get(base.index, 0) <= self._world.frame

    def update(self) -> None:
        world = self._world
        workers = world.ledger.free(world.workers)
        resources = self._resource_of.take(workers.id)
        if world.frame % BALANCE_FRAMES == 2 or not world.frame:
            self._balance(workers)
        elif self._patches and world.frame % 2 and (resources == _UNASSIGNED).any():
            self._assign_patches(workers, Counter(resources.tolist()))
        resources = self._resource_of.take(workers.id)
        on_course = _SEEKING.take(workers.order) & (workers.target == resources)
        astray = ~(on_course | _BUSY.take(workers.order)) & workers.visible
        astray &= (workers.order != UnitOrder.MOVE.value) | ((world.frame + workers.id) % 8 == 0)
        for worker in workers.where(astray):
            self._send(worker)

    def _send(self, worker: Unit) -> None:
        world, gate = self._world, self._gate
        resource = world.unit(int(self._resource_of[worker.id]))
        if resource is None or resource.id not in self._base_of or gate.is_pending(worker.id):
            return
        base = self._base_of[resource.id]
        if math.dist(worker.at, resource.at) > _WALK_BY_ROUTE_PX or not resource.visible:
            self._transfer(worker, base)
        elif worker.carrying and not _SEEKING[worker.order] and self.is_safe(base):
            gate.order(Do.RETURN_CARGO, worker.id)
        else:
            gate.gather(worker.id, resource.id)

    def _transfer(self, worker: Unit, base: Base) -> None:
        """Walk to another base, or turn back if an enemy stands in the way."""
        world = self._world
        route = world.paths.to_base(base, Body.SMALL)
        ahead = (route.waypoint(worker.at, tiles) for tiles in _LOOK_AHEAD_TILES)
        if not world.threat.ground_at(worker.at) and any(map(world.threat.ground_at, ahead)):
            self._cut_off_until[base.index] = world.frame + _CUT_OFF_FRAMES
            self._resource_of[worker.id] = _UNASSIGNED
        else:
            self._gate.move(worker.id, route.waypoint(worker.at))

    def _balance(self, workers: Units) -> None:
        geysers = self._survey()
        held = self._world.workers.id
        self._resource_of[held[~np.isin(held, workers.id)]] = _UNASSIGNED
        for worker, resource in zip(
            workers.id.tolist(), self._resource_of[workers.id].tolist(), strict=True
        ):
            if resource not in self._base_of:
                self._resource_of[worker] = _UNASSIGNED
        on_gas = self._assign_geysers(workers, geysers)
        loads = Counter(self._resource_of[workers.id].tolist())
        self._free_one_from_crowd(workers, loads)
        self._assign_patches(workers, loads)
        working = sum(min(loads[patch.id], PER_PATCH + 0.2) for patch in self._patches)
        self.mineral_rate, self.gas_rate = working * MINERALS_A_FRAME, on_gas * GAS_A_FRAME

    def _survey(self) -> list[Unit]:
        """List what can be mined: at safe bases that will be finished when a worker is there."""
        world = self._world
        nexuses = world.buildings.of(UnitType.NEXUS)
        ready = []
        for base in world.our_bases:
            nexus = nexuses.nearest(base.center_px)
            walk_px = world.terrain.ground_distance_px(world.home.center_px, base.center_px)
            lead_frames = walk_px / WORKER_SPEED + 60 if math.isfinite(walk_px) else 0
            if nexus and frames_until_finished(nexus) <= lead_frames:
                ready.append(base)
        safe = [base for base in ready if self.is_safe(base) and world.minerals_at(base)]
        self._base_of, self._patches, geysers = {}, [], []
        for base in ready if not safe else filter(self.is_safe, ready):
            patches = list(world.minerals_at(base).nearest_first(base.center_px))
            ours = list(
                world.buildings.near(base.center_px, 10 * TILE_PX).of(UnitType.ASSIMILATOR).finished
            )
            self._base_of |= {resource.id: base for resource in patches + ours}
            self._patches += patches
            geysers += ours
        return sorted(geysers, key=lambda geyser: geyser.resources == 0)

    def _assign_geysers(self, workers: Units, geysers: list[Unit]) -> int:
        left = self.gas_workers_wanted
        geyser_ids = [geyser.id for geyser in geysers]
        for geyser in geysers:
            wanted = min(left, PER_GEYSER if geyser.resources else 1)
            left -= wanted
            resources = self._resource_of[workers.id]
            crew = workers.id[resources == geyser.id]
            self._resource_of[crew[wanted:]] = _UNASSIGNED
            if len(crew) < wanted:
                others = workers.where(~np.isin(resources, geyser_ids) & (workers.carrying == 0))
                others = others.where(others.order != UnitOrder.MINING_MINERALS.value)
                recruit = others.nearest(geyser.at)
                if recruit and self._walk_px(recruit, self._base_of[geyser.id]) < math.inf:
                    self._resource_of[recruit.id] = geyser.id
        return self.gas_workers_wanted - left

    def _free_one_from_crowd(self, workers: Units, loads: Counter[int]) -> None:
        """Take a worker off the fullest patch, if it would be much more use at the emptiest."""
        if not self._patches:
            return
        fullest = max(reversed(self._patches), key=lambda patch: loads[patch.id])
        emptiest = min(self._patches, key=lambda patch: loads[patch.id])
        spare = (
            loads[fullest.id] > PER_PATCH or self._base_of[fullest.id] is self._base_of[emptiest.id]
        )
        if loads[fullest.id] - loads[emptiest.id] < 2 or not spare:
            return
        for worker in workers.where(self._resource_of[workers.id] == fullest.id):
            if not worker.carrying and worker.order != UnitOrder.MINING_MINERALS:
                self._resource_of[worker.id] = _UNASSIGNED
                loads[fullest.id] -= 1
                return

    def _assign_patches(self, workers: Units, loads: Counter[int]) -> None:
        for worker in workers.where(self._resource_of[workers.id] == _UNASSIGNED):
            walks = {b.index: self._walk_px(worker, b) for b in self._world.our_bases}

            def cost(patch: Unit, worker: Unit = worker, walks: dict[int, float] = walks) -> float:
                base, load = self._base_of[patch.id], loads[patch.id]
                crowding = 200 * load + 6000 * max(load - PER_PATCH + 1, 0)
                trip_px = math.dist(patch.at, base.center_px)
                return (
                    crowding
                    + walks.get(base.index, math.inf)
                    + trip_px
                    + math.dist(worker.at, patch.at) / 8
                )

            best = min(self._patches, key=cost, default=None)
            if best and cost(best) < math.inf:
                self._resource_of[worker.id] = best.id
                loads[best.id] += 1

    def _walk_px(self, worker: Unit, base: Base) -> float:
        world = self._world
        cut_off = self._cut_off_until.get(base.index, 0) > world.frame
        if cut_off and math.dist(worker.at, base.center_px) > _WALK_BY_ROUTE_PX:
            return math.inf
        return world.terrain.ground_distance_px(worker.at, base.center_px)
