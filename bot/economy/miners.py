"""Each worker's resource, and the look that every frame takes at what it is doing."""

from collections.abc import Iterable

import numpy as np

from bot.bridge.gate import Gate
from bot.bridge.observation import MAX_UNITS
from bot.rules import TILE_PX, UnitOrder
from bot.runtime.arrays import Bools, IntGrid, Ints
from bot.runtime.kernels import kernel
from bot.world import Holder, Unit, Units, World
from bot.world.census import Group
from bot.world.table import Rows

UNASSIGNED = -1
_RESOURCE, _ALONE_UNTIL, _VAIN_FRAMES, _WORKED_FRAME = range(4)
"""The columns of `Miners._jobs`. The last is for resources, which have unit ids too."""
_NEAR_PX = 10 * TILE_PX
_PATIENCE_FRAMES = 600


def _order_mask(*orders: UnitOrder) -> Bools:
    return np.isin(np.arange(UnitOrder.UNKNOWN + 1), orders)


SEEKING = _order_mask(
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


class Miners:
    def __init__(self, world: World, gate: Gate) -> None:
        self._world, self._gate = world, gate
        self._jobs = np.zeros((MAX_UNITS, 4), np.int32)
        self._jobs[:, _RESOURCE] = UNASSIGNED
        self._found = np.zeros(MAX_UNITS, np.int32)

    def resource_of(self, worker: int) -> int:
        return int(self._jobs.item(worker, _RESOURCE))

    def resources_of(self, workers: Units) -> Ints:
        return self._jobs[:, _RESOURCE][workers.id]

    def assign(self, worker: int, resource: int) -> None:
        self._jobs[worker, :_WORKED_FRAME] = resource, 0, 0

    def leave_alone(self, worker: int, frames: int) -> None:
        self._jobs[worker, _ALONE_UNTIL] = self._world.frame + frames

    def astray(self) -> Iterable[Unit]:
        """The free workers that need an order, or a resource."""
        world = self._world
        workers, holders = world.ids_of(Group.WORKERS), world.ledger.holders
        count = _find_astray(world.table, workers, holders, world.frame, self._jobs, self._found)
        return world.units(self._found[:count]) if count else ()

    def unreachable(self, workers: Units) -> list[int]:
        """The resources by which a worker has long stood, while nobody has worked them."""
        vain = workers.id[self._jobs[:, _VAIN_FRAMES][workers.id] > _PATIENCE_FRAMES].tolist()
        long_ago = self._world.frame - _PATIENCE_FRAMES
        resources = map(self.resource_of, vain)
        return [r for r in resources if self._jobs[r, _WORKED_FRAME] <= long_ago]


@kernel
def _find_astray(
    table: Rows, workers: Ints, holders: Ints, frame: int, jobs: IntGrid, found: Ints
) -> int:
    count = 0
    for unit in workers:
        row, job = table[unit], jobs[unit]
        if holders[unit] != Holder.FREE.value:
            job[_RESOURCE], job[_ALONE_UNTIL], job[_VAIN_FRAMES] = UNASSIGNED, 0, 0
            continue
        resource = job[_RESOURCE]
        if resource == UNASSIGNED:
            is_astray = True
        else:
            goal = table[resource]
            if row.carrying or row.order == UnitOrder.MINING_MINERALS.value or not row.visible:
                job[_VAIN_FRAMES], jobs[resource, _WORKED_FRAME] = 0, frame
            elif abs(row.x - goal.x) + abs(row.y - goal.y) < _NEAR_PX:
                job[_VAIN_FRAMES] += 1
            is_astray = not (_BUSY[row.order] or (SEEKING[row.order] and row.target == resource))
            is_astray &= row.order != UnitOrder.MOVE.value or (frame + unit) % 8 == 0
        if is_astray and row.visible and frame >= job[_ALONE_UNTIL]:
            found[count] = unit
            count += 1
    return count
