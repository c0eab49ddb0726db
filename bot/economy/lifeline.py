"""What comes before every plan: the worker or the depot without which there is no income."""

from collections.abc import Iterator

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.economy.placement import Placement
from bot.economy.wishes import Wish
from bot.rules import races, units
from bot.world import World


def restore_income(world: World, gate: Gate, placement: Placement) -> Iterator[Wish]:
    worker, depot = world.types.worker, world.types.depot
    if not world.counts[worker]:
        if world.depots and _can_raise(world, gate, int(units.MINERALS[worker])):
            yield Wish(worker)
        return
    if any(base.mineral_ids for base in world.our_bases) or placement.landings:
        return
    if world.counts[depot] > world.finished_counts[depot] or not world.workers:
        return
    bases = placement.next_bases(near_px=world.workers.center, least_minerals=1)
    if bases and (world.counts[depot] or _can_raise(world, gate, int(units.MINERALS[depot]))):
        yield Wish(depot, world.counts[depot] + 1, base=bases[0])


def _can_raise(world: World, gate: Gate, minerals: int) -> bool:
    """Whether the bank covers this, or will once work is cancelled, which is then done."""
    lack = minerals - gate.minerals
    if lack <= 0:
        return True
    refunds = []
    for unit in world.own.where(~world.own.completed & ~units.IS_DEPOT.take(world.own.type)):
        if races.IS_EGG[unit.type]:
            refunds.append((int(units.MINERALS[unit.build_type]), Do.CANCEL_MORPH, unit.id))
        elif units.IS_BUILDING[unit.type]:
            refund = int(races.CANCEL_REFUND * units.MINERALS[unit.type])
            refunds.append((refund, Do.CANCEL_CONSTRUCTION, unit.id))
        elif maker := world.buildings.where(world.buildings.queue_length > 0).nearest(unit.at):
            refunds.append((int(units.MINERALS[unit.type]), Do.CANCEL_TRAIN, maker.id))
    if sum(refund for refund, _, _ in refunds) < lack:
        return False
    for refund, cancel, unit_id in sorted(refunds, reverse=True):
        if lack > 0:
            gate.order(cancel, unit_id)
            lack -= refund
    return True
