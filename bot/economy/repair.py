"""Sends workers to mend buildings, and machines that are at home."""

from collections.abc import Mapping

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.economy.construction import best_worker
from bot.rules import TILE_PX, UnitOrder, UnitType, units
from bot.world import Holder, Unit, Units, World

_WORTH_MENDING = 0.8
"""The share of its health below which something that is not under fire is seen to."""
_AT_HOME_PX = 10 * TILE_PX
_UNDER_FIRE_FRAMES = 72
_CHANGE = 5  # repair stops when a resource that it costs runs out
_CAN_BE_MENDED = (units.IS_BUILDING | units.IS_MECHANICAL) & ~units.IS_WORKER
_CAN_BE_MENDED[[UnitType.SPIDER_MINE, UnitType.NUCLEAR_MISSILE]] = False


class Repair:
    def __init__(
        self, world: World, gate: Gate, crews: Mapping[UnitType, int], share: float
    ) -> None:
        self._world, self._gate, self._share = world, gate, share
        self._crews = {int(kind): size for kind, size in crews.items()}
        self._jobs: dict[int, int] = {}
        """By worker: what it mends."""

    def update(self) -> None:
        world = self._world
        spare = int(self._share * len(world.workers) + 0.5)
        jobs: dict[int, int] = {}
        for patient, size in self._patients():
            crew = [worker for worker, job in self._jobs.items() if job == patient.id]
            found = list(world.ledger.held(world.units(crew), Holder.REPAIR))
            for i in range(min(size, spare - len(jobs))):
                worker = found[i] if i < len(found) else best_worker(world, patient.at, 0.5)
                if worker:
                    jobs[worker.id] = patient.id
                    self._send(worker, patient)
        for worker_id in self._jobs.keys() - jobs.keys():
            if world.ledger.holder(worker_id) is Holder.REPAIR:
                world.ledger.release(worker_id)
        self._jobs = jobs

    def _send(self, worker: Unit, patient: Unit) -> None:
        self._world.ledger.take(worker.id, Holder.REPAIR)
        at_it = worker.order in (UnitOrder.REPAIR, UnitOrder.MOVE_TO_REPAIR)
        if not (at_it and worker.target == patient.id) and not self._gate.is_pending(worker.id):
            self._gate.order(Do.REPAIR, worker.id, patient.id)

    def _patients(self) -> list[tuple[Unit, int]]:
        """Each with the size of its crew, the most urgent first."""
        world, stock = self._world, self._world.stock
        found = []
        for unit in self._damaged() if stock.minerals >= _CHANGE else ():
            if units.GAS[unit.type] and stock.gas < _CHANGE:
                continue
            threat = (world.threat.air_at if unit.flying else world.threat.ground_at)(unit.at)
            is_shot_at = threat and unit.hurt_frame > world.frame - _UNDER_FIRE_FRAMES
            health = unit.hp / int(units.MAX_HP[unit.type])
            is_wanted = health < _WORTH_MENDING or unit.id in self._jobs.values()
            if is_shot_at and unit.type in self._crews:
                found.append((health - 1, unit, self._crews[unit.type]))
            elif is_wanted and (unit.type in self._crews or not world.threat.ground_at(unit.at)):
                found.append((health, unit, 1))
        return [(unit, size) for _, unit, size in sorted(found)]

    def _damaged(self) -> Units:
        world, own = self._world, self._world.own
        hurt = own.where(_CAN_BE_MENDED.take(own.type) & own.completed & (own.health < 1))
        if not hurt:
            return hurt
        stands = units.IS_BUILDING.take(hurt.type) & ~hurt.flying
        at_home = hurt.distances_to_nearest(world.buildings.on_ground) < _AT_HOME_PX
        return hurt.where(stands | (at_home & ~hurt.moving & (hurt.transport < 0)))
