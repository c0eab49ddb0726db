"""Keeps each free worker locked to a patch or a geyser, and balances them across bases."""

import math
from collections import Counter

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.economy.arrivals import Arrivals
from bot.economy.fields import FULL_PATCH, Fields, Resource
from bot.economy.fields import PER_GEYSER as PER_GEYSER
from bot.economy.fields import PER_PATCH as PER_PATCH
from bot.economy.miners import SEEKING, UNASSIGNED, Miners
from bot.rules import TILE_PX, UnitOrder
from bot.runtime.settings.economy import EconomySettings
from bot.terrain import Base, Body
from bot.world import Holder, Unit, Units, World
from bot.world.census import Group
from bot.world.geometry import toward

MINERALS_A_FRAME = 0.046
GAS_A_FRAME = 0.071
BALANCE_FRAMES = 16
_USUAL_TRIP_PX = 6 * TILE_PX
_WALK_BY_ROUTE_PX = 22 * TILE_PX
_IN_SIGHT_PX = 12 * TILE_PX
_CUT_OFF_FRAMES = 480
_RETRY_FRAMES = 32
_LOOK_AHEAD_TILES = (6, 16, 28)


class Mining:
    def __init__(self, world: World, gate: Gate, settings: EconomySettings) -> None:
        self._world, self._gate = world, gate
        self.fields = Fields(world, settings)
        self._miners, self._arrivals = Miners(world, gate), Arrivals(world)
        self._cut_off_until: dict[int, int] = {}
        self._loads: Counter[int] = Counter()
        """Workers by resource."""
        self._next_balance_frame = 0
        self.gas_workers_wanted = 0
        self.mineral_rate = self.gas_rate = 0.0
        """Income a frame."""

    def update(self) -> None:
        frame = self._world.frame
        if frame >= self._next_balance_frame:
            self._next_balance_frame = frame + BALANCE_FRAMES - (frame - 2) % BALANCE_FRAMES
            self._balance()
        for worker in self._miners.astray():
            resource = self.fields.by_id.get(self._miners.resource_of(worker.id))
            if resource := resource or self._assign_patch(worker):
                self._send(worker, resource)
            else:
                self._miners.leave_alone(worker.id, _RETRY_FRAMES)
                self._shelter(worker)
        for unit in self._arrivals.due():
            if (patch := self._miners.resource_of(unit)) != UNASSIGNED:
                self._gate.gather(unit, patch)

    def _send(self, worker: Unit, resource: Resource) -> None:
        world, gate = self._world, self._gate
        if gate.is_pending(worker.id):
            return
        seen, gap_px = world.unit(resource.id), math.dist(worker.at, resource.at)
        has_cargo = worker.carrying and not SEEKING[worker.order]
        if seen is None:
            self._assign(worker.id, UNASSIGNED)
        elif seen.visible and gap_px > _IN_SIGHT_PX and self._must_flee(worker):
            gate.gather(worker.id, resource.id)  # it walks through the bodies in its way
        elif has_cargo and resource.is_far:
            gate.order(Do.RETURN_CARGO, worker.id)
        elif gap_px > _WALK_BY_ROUTE_PX or (not seen.visible and gap_px > _IN_SIGHT_PX):
            self._transfer(worker, resource.base)
        elif not seen.visible:
            gate.move(worker.id, resource.at)
        elif has_cargo and self.fields.is_safe(resource.base):
            gate.order(Do.RETURN_CARGO, worker.id)
        else:
            gate.gather(worker.id, resource.id)

    def _must_flee(self, worker: Unit) -> bool:
        """Staying would be surer death than any way out."""
        raided = (base for base in self._world.our_bases if not self.fields.is_safe(base))
        is_there = any(math.dist(worker.at, base.center_px) < _IN_SIGHT_PX for base in raided)
        return is_there or bool(self._world.threat.ground_at(worker.at))

    def _transfer(self, worker: Unit, base: Base) -> None:
        """Walk to another base, or turn back if an enemy stands in the way."""
        world = self._world
        route = world.way_to(base.center_px, Body.SMALL)
        ahead = (route.waypoint(worker.at, tiles) for tiles in _LOOK_AHEAD_TILES)
        if any(map(world.threat.ground_at, ahead)) and not self._must_flee(worker):
            self._cut_off_until[base.index] = world.frame + _CUT_OFF_FRAMES
            self._assign(worker.id, UNASSIGNED)
        else:
            self._gate.move(worker.id, route.waypoint(worker.at))

    def _shelter(self, worker: Unit) -> None:
        """With nothing to mine, keep out of the guns' reach, and do not walk back into it."""
        gun = self.fields.guns.nearest(worker.at)
        safe_px = gun.ground_range + 5 * TILE_PX if gun else 0
        if gun and math.dist(gun.at, worker.at) < safe_px - TILE_PX:
            self._gate.move(worker.id, toward(gun.at, worker.at, safe_px))
        elif SEEKING[worker.order] or (self._cut_off_until and worker.order == UnitOrder.MOVE):
            self._gate.order(Do.STOP, worker.id)

    def _assign(self, worker: int, resource: int) -> None:
        self._loads[self._miners.resource_of(worker)] -= 1
        self._loads[resource] += 1
        self._miners.assign(worker, resource)

    def _balance(self) -> None:
        world, fields, miners = self._world, self.fields, self._miners
        workers = world.held(world.ids_of(Group.WORKERS), Holder.FREE)
        for resource in miners.unreachable(workers):
            fields.block(resource)
        is_new = fields.update(len(workers) - self.gas_workers_wanted)
        resources = miners.resources_of(workers)
        self._loads = Counter(resources.tolist())
        if is_new:
            for worker, resource in zip(workers.id.tolist(), resources.tolist(), strict=True):
                if resource not in fields.by_id:
                    self._assign(worker, UNASSIGNED)
        on_gas = sum(self._staff(refinery, n, workers) for refinery, n in self._gas_crews())
        self._relieve_crowd(workers)
        loads, working = self._loads, 0.0
        for patch in fields.patches:
            share = _USUAL_TRIP_PX / patch.trip_px if patch.is_far else 1
            working += share * min(loads[patch.id], PER_PATCH + 0.2)
        self.mineral_rate = working * MINERALS_A_FRAME if world.depots else 0
        self.gas_rate = on_gas * GAS_A_FRAME

    def _gas_crews(self) -> list[tuple[Resource, int]]:
        left, crews = self.gas_workers_wanted, []
        for refinery in self.fields.refineries:
            crews.append((refinery, min(left, 1 if refinery.is_empty else PER_GEYSER)))
            left -= crews[-1][1]
        return crews

    def _staff(self, refinery: Resource, wanted: int, workers: Units) -> int:
        """Move towards a crew of this size, which is returned."""
        if self._loads[refinery.id] == wanted:
            return wanted
        resources = self._miners.resources_of(workers)
        for spare in workers.id[resources == refinery.id][wanted:].tolist():
            self._assign(spare, UNASSIGNED)
        if self._loads[refinery.id] < wanted:
            is_free = (workers.carrying == 0) & (workers.order != UnitOrder.MINING_MINERALS.value)
            for other in self.fields.refineries:
                is_free &= resources != other.id
            recruit = workers.where(is_free).nearest(refinery.at)
            if recruit and self._walk_px(recruit, refinery.base) < math.inf:
                self._assign(recruit.id, refinery.id)
        return wanted

    def _crowding(self, patch: Resource) -> int:
        """A far patch is no better than a full one."""
        return self._loads[patch.id] + FULL_PATCH * patch.is_far

    def _relieve_crowd(self, workers: Units) -> None:
        """Take a worker off the fullest patch, if it would be much more use at the emptiest."""
        staffed = [patch for patch in self.fields.patches if self._loads[patch.id] > 0]
        if not staffed:
            return
        fullest = max(reversed(staffed), key=self._crowding)
        emptiest = min(self.fields.patches, key=self._crowding)
        most = self._crowding(fullest)
        if most - self._crowding(emptiest) < 2:
            return
        if most <= PER_PATCH and fullest.base is not emptiest.base:
            return
        for worker in workers.where(self._miners.resources_of(workers) == fullest.id):
            if not worker.carrying and worker.order != UnitOrder.MINING_MINERALS:
                self._assign(worker.id, UNASSIGNED)
                return

    def _assign_patch(self, worker: Unit) -> Resource | None:
        patches = self.fields.patches
        walks = {base: self._walk_px(worker, base) for base in {patch.base for patch in patches}}

        def cost(patch: Resource) -> float:
            load = self._crowding(patch)
            crowding = 200 * load + 6000 * max(load - PER_PATCH + 1, 0)
            walk_px = walks[patch.base] + math.dist(worker.at, patch.at) / 8
            return crowding + walk_px + patch.trip_px

        best = min(patches, key=cost, default=None)
        if best is None or cost(best) == math.inf:
            return None
        self._assign(worker.id, best.id)
        return best

    def _walk_px(self, worker: Unit, base: Base) -> float:
        world = self._world
        cut_off = self._cut_off_until.get(base.index, 0) > world.frame
        is_far = math.dist(worker.at, base.center_px) > _IN_SIGHT_PX
        if cut_off and is_far and not self._must_flee(worker):
            return math.inf
        return world.terrain.ground_distance_px(worker.at, base.center_px)
