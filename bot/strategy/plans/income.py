"""The plans for workers, supply, gas and bases."""

import math
from collections.abc import Iterator
from itertools import filterfalse

from bot.bridge.gate import price_of
from bot.economy import Wish
from bot.economy.mining import PER_GEYSER, PER_PATCH
from bot.economy.placement import frames_until_finished
from bot.economy.tech_tree import is_built
from bot.rules import TILE_PX, UnitType, units
from bot.rules.races import MAX_SUPPLY
from bot.strategy.plans import unhurried
from bot.strategy.plans.tech import producers_to_spend
from bot.strategy.progress import State
from bot.strategy.situation import Posture, Situation
from bot.strategy.steps import Cue

_SUPPLY_A_SPARE = 24
_SUPPLY_A_MINERAL = 0.036
_TIGHT_SUPPLY = 2
"""With no more than this free, the build's supply step goes ahead of its earlier steps."""
_ROOMY_SUPPLY = 20
"""Below this, a want of room is only a wait for the first supply building."""
_SPARE_WORKERS, _WORKERS_AHEAD, _IDLE_WORKERS = 4, 9, 10
_LAST_WORKERS = 11
_WORKERS_FOR_GAS = 13
_ENOUGH_BASES, _BASES_TRIED = 3, 2
_THIRD_BASE_FRAME = 12_500
"""By then an enemy with a natural has a third base as a rule, whether we have found it or not."""
_PATCH_RUNNING_OUT = 250
_STARVING_SLOTS, _PLENTY_OF_SLOTS = 12, 75
_RICH_BANKS = 5
_RICH_WORKERS = 45
_BASE_PX = 10 * TILE_PX


def supply(now: Situation) -> Iterator[Wish]:
    """The build's own, and else enough for what we can make before more could be had."""
    world, kind = now.world, now.world.types.supply
    lacks_room = now.economy.placement.lacks_room
    if now.is_building_up:
        if world.stock.supply_total // 2 - world.supply <= _TIGHT_SUPPLY:
            yield from _supply_steps(now)
        if _is_left_to_the_build(now) and not (lacks_room and world.supply > _ROOMY_SUPPLY):
            return
    under_way = world.counts[kind] - world.finished_counts[kind]
    wanted = 0
    if world.stock.supply_total < MAX_SUPPLY:
        wanted = math.ceil(_supply_lacking(now, under_way) / units.SUPPLY_GIVEN[kind])
    if lacks_room and not under_way:
        wanted = max(wanted, 1)
    if wanted >= 0:
        yield Wish(kind, world.counts[kind] + wanted)


def _supply_steps(now: Situation) -> Iterator[Wish]:
    """Not ahead of a step at the same supply: a nine-pool is meant to wait at its limit."""
    waiting_at = 0
    for progress, wish in now.build.due(later=False):
        if wish.what is not now.world.types.supply:
            waiting_at = max(waiting_at, progress.step.supply * (progress.state is State.PENDING))
        elif not 0 < progress.step.supply <= waiting_at:
            yield wish


def _is_left_to_the_build(now: Situation) -> bool:
    """Whether its next supply step can be reached."""
    progress = now.build.next_step_for(now.world.types.supply)
    if progress is None or progress.is_later:
        return False
    step = progress.step
    in_reach = 0 < step.supply <= now.world.stock.supply_total // 2 and step.trigger is None
    return progress.is_open or in_reach


def _supply_lacking(now: Situation, under_way: int) -> float:
    world, types = now.world, now.world.types
    lead = int(units.BUILD_FRAMES[types.supply]) + now.settings.strategy.supply_margin_frames
    total = world.stock.supply_total + under_way * int(units.SUPPLY_GIVEN[types.supply])
    total += _soon_finished(now, types.depot, lead) * int(units.SUPPLY_GIVEN[types.depot])
    rates = {types.depot: units.SUPPLY[types.worker] / units.BUILD_FRAMES[types.worker]}
    rates |= {producer.building: producer.supply_a_frame for producer in now.playbook.producers}
    can_make = sum(
        rate * (world.finished_counts[kind] + _soon_finished(now, kind, lead))
        for kind, rate in rates.items()
    )
    can_pay = world.stock.minerals + now.economy.mining.mineral_rate * lead - _earmarked(now)
    use = min(can_make * lead, can_pay * _SUPPLY_A_MINERAL)
    return float(min(world.stock.supply_used + use + total // _SUPPLY_A_SPARE, MAX_SUPPLY) - total)


def _soon_finished(now: Situation, kind: UnitType, frames: int) -> int:
    world = now.world
    if world.counts[kind] == world.finished_counts[kind]:
        return 0
    return sum(0 < frames_until_finished(rising) < frames for rising in world.buildings.of(kind))


def _earmarked(now: Situation) -> int:
    """The minerals that the opening's next buildings will take, and so no unit."""
    due = (wish.what for _, wish in now.build.due(later=False))
    return sum(price_of(what).minerals for what in due if is_built(what))


def workers(now: Situation) -> Iterator[Wish]:
    """Without a pause, until the bases are full."""
    world, types = now.world, now.world.types
    if Cue.CUT_WORKERS not in now.build.cues:
        next_round = world.counts[types.worker] + 2 * world.counts[types.depot]
        yield Wish(types.worker, min(workers_wanted(now), next_round))


def last_workers(now: Situation) -> Iterator[Wish]:
    """Without these there is no income to defend with."""
    worker, most = now.world.types.worker, now.settings.economy.max_probes
    yield Wish(worker, min(_LAST_WORKERS, most, now.world.counts[worker] + 1))


def workers_wanted(now: Situation) -> int:
    """More for a base that is to come, and fewer once their supply is worth more than they earn."""
    is_rich = now.world.stock.minerals > _RICH_BANKS * now.settings.strategy.bank
    most = now.settings.economy.max_probes
    if is_rich and now.opponent.is_maxed:
        most = min(most, _RICH_WORKERS)
    is_pressed = now.posture is Posture.BEHIND and now.shows_an_open_army
    is_growing = _build_expands(now) and not (is_pressed or now.posture is Posture.VULNERABLE)
    return min(worker_slots(now) + (_WORKERS_AHEAD if is_growing else _SPARE_WORKERS), most)


def worker_slots(now: Situation, min_resources: int = 0) -> int:
    """How many workers our bases have work for."""
    patches, geysers = now.resources
    return int(PER_PATCH * sum(left > min_resources for left in patches) + PER_GEYSER * geysers)


@unhurried
def gas(now: Situation) -> Iterator[Wish]:
    """Another refinery when gas is what we lack. In the opening, only with a bank."""
    world, refinery = now.world, now.world.types.refinery
    needed = _WORKERS_FOR_GAS + now.settings.strategy.workers_per_geyser * now.resources[1]
    is_short = world.stock.gas < 100 + world.stock.minerals / 2 and len(world.workers) >= needed
    if now.build.in_opening and not (now.has_bank and world.counts[refinery]):
        return
    if is_short and _has_a_geyser_to_work(now):
        yield Wish(refinery, world.counts[refinery] + 1)


def _has_a_geyser_to_work(now: Situation) -> bool:
    """Whether a free one will have a depot by the time that its refinery is up."""
    world = now.world
    lead = units.BUILD_FRAMES[world.types.refinery]
    rising = [d.at for d in world.depots if frames_until_finished(d) > lead]
    geysers = now.economy.placement.free_geysers()
    return any(all(math.dist(g.at, at) > _BASE_PX for at in rising) for g in geysers)


@unhurried
def expand(now: Situation) -> Iterator[Wish]:
    """Another base when the workers have filled those we have, and the army can hold it."""
    world, slots = now.world, worker_slots(now, _PATCH_RUNNING_OUT)
    mining = _mining_bases(now)
    if len(world.workers) < slots - 3 * (mining == 2) or _build_expands(now):
        return
    # Towers in the main do not reach the natural.
    guards = now.strength if len(world.our_bases) > 1 else now.opponent.our_strength
    needed = now.settings.strategy.guards_per_base * min(mining, _ENOUGH_BASES)
    postures = (Posture.AHEAD,) if mining >= _ENOUGH_BASES else (Posture.AHEAD, Posture.LEVEL)
    if guards >= needed and now.posture in postures and now.playbook.may_expand(now):
        yield from producers_to_spend(now, mining) or next_base(now)


@unhurried
def move_on(now: Situation) -> Iterator[Wish]:
    """Once bases run out or are lost, a new one repays itself at once, however the armies stand."""
    slots = worker_slots(now, _PATCH_RUNNING_OUT)
    if slots < _STARVING_SLOTS or len(now.world.workers) >= slots + _IDLE_WORKERS:
        yield from _free_base(now)


@unhurried
def keep_up(now: Situation) -> Iterator[Wish]:
    """An enemy that has more bases only gets further ahead while we make soldiers."""
    world, their_bases = now.world, len(now.world.enemy_bases)
    if world.frame > _THIRD_BASE_FRAME and now.opponent.unseen.bases >= 2:
        their_bases = max(their_bases, 3)
    is_outgrown = their_bases > _mining_bases(now) and not _build_expands(now)
    is_full = len(world.workers) >= worker_slots(now, _PATCH_RUNNING_OUT) - _SPARE_WORKERS
    if is_outgrown and is_full and now.opponent.odds > now.settings.tactics.turn_back_odds:
        yield from next_base(now)


@unhurried
def expand_with_bank(now: Situation) -> Iterator[Wish]:
    """With money that nothing else can use."""
    if now.has_bank and worker_slots(now, _PATCH_RUNNING_OUT) < _PLENTY_OF_SLOTS:
        doubled = now.world.stock.minerals > 2 * now.settings.strategy.bank
        if doubled or not (now.build.in_opening and _build_expands(now)):
            yield from next_base(now)


def _build_expands(now: Situation) -> bool:
    """A strategy that names the time for its next base is left to it."""
    progress = now.build.next_step_for(now.world.types.depot)
    return progress is not None and progress.step.expands


def _mining_bases(now: Situation) -> int:
    return sum(1 for base in now.world.our_bases if now.world.minerals_at(base))


def next_base(now: Situation) -> Iterator[Wish]:
    """The best free one, unless another is going up or we are under attack."""
    if now.attackers.value <= now.strength / 3:
        yield from _free_base(now)


def _free_base(now: Situation) -> Iterator[Wish]:
    world, depot = now.world, now.world.types.depot
    is_rising = world.counts[depot] > world.finished_counts[depot]
    if is_rising or _mining_bases(now) >= now.settings.economy.max_bases:
        return
    if bases := now.build.orders.free_bases():
        if base := next(filterfalse(now.is_held, bases[:_BASES_TRIED]), None):
            yield Wish(depot, world.counts[depot] + 1, base=base)
    elif now.economy.placement.next_bases(by_air=True):
        yield Wish(world.types.transport)
        yield from map(Wish, now.playbook.essentials.get(world.types.transport, ()))
