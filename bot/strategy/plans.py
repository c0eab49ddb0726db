"""The plans of open play. Each turns the situation into wishes; `strategist` ranks them."""

import math
from collections.abc import Iterator

from bot.economy import Wish
from bot.economy.mining import PER_GEYSER, PER_PATCH
from bot.economy.placement import frames_until_finished, unpowered
from bot.rules import TILE_PX, UnitType, units
from bot.strategy.expansion import next_bases
from bot.strategy.situation import Posture, Situation

MAX_SUPPLY = 400
_PYLON_LEAD_FRAMES = 680
_SUPPLY_A_SPARE = 24
_SUPPLY_A_FRAME = {
    UnitType.NEXUS: 2 / 300,
    UnitType.GATEWAY: 4 / 680,
    UnitType.ROBOTICS_FACILITY: 2 / 600,
    UnitType.STARGATE: 6 / 1200,
}
_SUPPLY_A_MINERAL = 0.036
_SPARE_PROBES = 4
_ENOUGH_BASES = 3
_AIR_GUARD = 0.75
_GATEWAYS_A_BASE = 4
_MAX_GATEWAYS = 18
_PATCH_RUNNING_OUT = 250


def supply(now: Situation) -> Iterator[Wish]:
    """Pylons for what our producers can use, and we can pay for, before another could be built."""
    world = now.world
    coming = world.buildings.where(~world.buildings.completed)
    total = world.stock.supply_total + sum(
        int(units.SUPPLY_GIVEN[b.type])
        for b in coming
        if frames_until_finished(b) < _PYLON_LEAD_FRAMES
    )
    can_make = sum(rate * world.counts[kind] for kind, rate in _SUPPLY_A_FRAME.items())
    can_pay = world.stock.minerals + now.economy.mining.mineral_rate * _PYLON_LEAD_FRAMES
    use = min(can_make * _PYLON_LEAD_FRAMES, can_pay * _SUPPLY_A_MINERAL)
    lack = min(world.stock.supply_used + use + total // _SUPPLY_A_SPARE, MAX_SUPPLY) - total
    wanted = math.ceil(lack / units.SUPPLY_GIVEN[UnitType.PYLON])
    if now.economy.placement.lacks_room and not coming.of(UnitType.PYLON):
        wanted = max(wanted, 1)
    yield Wish(UnitType.PYLON, world.counts[UnitType.PYLON] + wanted)


def repower(now: Situation) -> Iterator[Wish]:
    world = now.world
    for building in unpowered(world):
        if not world.buildings.of(UnitType.PYLON).near(building.at, 5 * TILE_PX):
            yield Wish(UnitType.PYLON, now.expected(UnitType.PYLON) + 1, now.places["repower"])
        return


def probes(now: Situation) -> Iterator[Wish]:
    world = now.world
    wanted = min(worker_slots(now) + _SPARE_PROBES, now.settings.economy.max_probes)
    next_round = world.counts[UnitType.PROBE] + 2 * world.counts[UnitType.NEXUS]
    yield Wish(UnitType.PROBE, min(wanted, next_round))


def worker_slots(now: Situation, min_resources: int = 0) -> int:
    world = now.world
    patches = sum((world.minerals_at(b).resources > min_resources).sum() for b in world.our_bases)
    geysers = (world.buildings.of(UnitType.ASSIMILATOR).resources > 0).sum()
    return int(PER_PATCH * patches + PER_GEYSER * geysers)


def gas(now: Situation) -> Iterator[Wish]:
    world = now.world
    have = world.counts[UnitType.ASSIMILATOR]
    working = int((world.buildings.of(UnitType.ASSIMILATOR).resources > 0).sum())
    short = world.stock.gas < 100 + world.stock.minerals / 2
    if short and len(world.workers) >= 13 + 11 * working and now.economy.placement.free_geysers():
        yield Wish(UnitType.ASSIMILATOR, have + 1)


def expand(now: Situation, optional: bool = False) -> Iterator[Wish]:
    """Another base when the workers have filled those we have; if `optional`, with spare money."""
    world, limits = now.world, now.settings.economy
    mining = [base for base in world.our_bases if world.minerals_at(base)]
    unfinished = world.counts[UnitType.NEXUS] - world.finished_counts[UnitType.NEXUS]
    if len(mining) >= limits.max_bases or unfinished or now.attackers.value > now.strength / 3:
        return
    slots = worker_slots(now, _PATCH_RUNNING_OUT)
    full = len(world.workers) >= slots - 3 * (len(mining) == 2)
    # Cannons in the main do not reach the natural.
    guards = now.strength if len(world.our_bases) > 1 else world.army.value
    guarded = guards >= min(800 * len(mining), 2400) and now.posture is not Posture.BEHIND
    if len(mining) > 1:  # only corsairs can get from base to base as fast as mutalisks do
        guarded &= world.finished_counts[UnitType.CORSAIR] >= _AIR_GUARD * now.corsairs_needed
    if len(mining) >= _ENOUGH_BASES:
        guarded &= now.posture is Posture.AHEAD
    guarded |= slots < 12
    if (full and guarded) or (optional and world.stock.minerals > 600 and slots < 75):
        bases = next_bases(world, now.opponent, now.economy)
        if bases:
            yield Wish(UnitType.NEXUS, world.counts[UnitType.NEXUS] + 1, base=bases[0])
        elif next_bases(world, now.opponent, now.economy, by_air=True):
            yield Wish(UnitType.SHUTTLE)


def expand_with_surplus(now: Situation) -> Iterator[Wish]:
    return expand(now, optional=True)


def gateways(now: Situation) -> Iterator[Wish]:
    """More producers, out of the money that those we have cannot spend."""
    world = now.world
    have = world.counts[UnitType.GATEWAY]
    most = min(_GATEWAYS_A_BASE * len(world.our_bases) + world.stock.minerals // 400, _MAX_GATEWAYS)
    at_once = len(world.our_bases) + world.stock.minerals // 400
    if have < most and have - world.finished_counts[UnitType.GATEWAY] < at_once:
        yield Wish(UnitType.GATEWAY, have + 1, optional=have > 0)


def first_defenders(now: Situation) -> Iterator[Wish]:
    """Against an early rush: two gateways, and the workers to keep them going."""
    if now.is_rushed and now.posture is Posture.VULNERABLE:
        yield Wish(UnitType.GATEWAY, 2 if len(now.world.workers) >= 9 else 1)


def last_workers(now: Situation) -> Iterator[Wish]:
    """Without these there is no income to defend with."""
    yield Wish(
        UnitType.PROBE,
        min(11, now.settings.economy.max_probes, now.world.counts[UnitType.PROBE] + 1),
    )
