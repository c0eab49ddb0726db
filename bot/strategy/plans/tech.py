"""The plans for producers, tech buildings and upgrades."""

import math
from collections.abc import Iterable, Iterator

from bot.bridge.gate import price_of
from bot.economy import Buyable, Wish
from bot.economy.production import maker_of, prerequisites
from bot.economy.tech_tree import needs_of
from bot.rules import UnitType, Upgrade, units
from bot.rules import upgrades as upgrade_table
from bot.strategy.plans import unhurried
from bot.strategy.playbook import Producer
from bot.strategy.situation import Situation, part_of

_MOST_PRODUCERS = 18
_BANK_A_PRODUCER, _BANK_IN_AN_OPENING = 400, 320
_WORKERS_FOR_TWO = 9
_BANKED_GAS = 300


@unhurried
def producers(now: Situation) -> Iterator[Wish]:
    """More of them, out of the money that those we have cannot spend."""
    world = now.world
    if now.is_building_up and world.stock.minerals < _BANK_IN_AN_OPENING:
        return
    at_once = len(world.our_bases) + world.stock.minerals // _BANK_A_PRODUCER
    for producer in now.playbook.producers:
        kind, have = producer.building, world.counts[producer.building]
        is_first = producer is now.playbook.producers[0] and not have
        is_wanted = have < _wanted(now, producer) or _takes_spare_minerals(now, producer)
        room = at_once - (have - world.finished_counts[kind])
        if is_first or (is_wanted and room > 0):
            # Each waits for its builder's walk, which one at a time would let the bank grow.
            more = 1 + (room > 1 and world.stock.minerals > 2 * _BANK_IN_AN_OPENING)
            yield Wish(kind, have + more, optional=not is_first)


@unhurried
def outlets(now: Situation) -> Iterator[Wish]:
    """For a bank: more gas, and the filler's makers, for which the army would leave no gas."""
    world = now.world
    if now.has_bank and world.stock.gas < _BANKED_GAS and not now.opponent.is_maxed:
        if now.economy.placement.free_geysers():
            yield Wish(world.types.refinery, world.counts[world.types.refinery] + 1)
        maker = maker_of(now.filler)
        yield from (wish._replace(optional=False) for wish in producers(now) if wish.what is maker)


def producers_to_spend(now: Situation, bases: int) -> list[Wish]:
    """What is lacking to spend the income of all but one of so many bases."""
    counts, all_kinds = now.world.counts, now.playbook.producers
    main = max(all_kinds, key=lambda producer: _share(now, producer))
    wanted = min(main.per_base * (bases - 1), _MOST_PRODUCERS)
    lacking = math.ceil(wanted - sum(counts[producer.building] for producer in all_kinds))
    if lacking <= 0 or main.building is now.world.types.depot:
        return []
    return [Wish(main.building, counts[main.building] + min(lacking, bases))]


def _takes_spare_minerals(now: Situation, producer: Producer) -> bool:
    """While gas holds the mix back, the filler's makers are added to if all are at work."""
    world = now.world
    makers = world.buildings.finished.of(producer.building)
    return (
        producer.building is maker_of(now.filler)
        and world.stock.minerals > _BANK_IN_AN_OPENING + world.stock.gas / 2
        and bool(makers.queue_length.all())
        and world.counts[producer.building] < _MOST_PRODUCERS
        and not now.opponent.is_maxed
    )


def _share(now: Situation, producer: Producer) -> float:
    maker = producer.maker or producer.building
    mix = now.makeable_mix or {now.playbook.basic_unit: 1.0}
    return sum(share for kind, share in mix.items() if _first_maker(kind) is maker)


def _first_maker(kind: UnitType) -> UnitType:
    """For a lurker, the larva."""
    maker = maker_of(kind)
    return maker if units.IS_BUILDING[maker] or maker is UnitType.LARVA else _first_maker(maker)


def _wanted(now: Situation, producer: Producer) -> int:
    world = now.world
    in_all = producer.per_base * len(world.our_bases) + world.stock.minerals // _BANK_A_PRODUCER
    return min(math.ceil(_share(now, producer) * in_all - 0.3), _MOST_PRODUCERS)


def first_producers(now: Situation) -> Iterator[Wish]:
    """Against an early rush: two, once there are the workers to keep them going."""
    if now.is_rushed:
        count = 2 if len(now.world.workers) >= _WORKERS_FOR_TWO else 1
        yield from map(Wish, prerequisites(now.playbook.basic_unit))
        if (kind := now.playbook.producers[0].building) is not now.world.types.depot:
            yield Wish(kind, count)


@unhurried
def change_over(now: Situation) -> Iterator[Wish]:
    """The buildings and research for the types of the mix that we cannot yet make or use."""
    world, playbook = now.world, now.playbook
    is_time = world.supply >= now.settings.strategy.change_over_supply or now.has_bank
    for kind in now.mix:
        if is_time or (kind is playbook.anti_air and now.choice.air_share > 0):
            yield from _unless_planned(now, needs_of(part_of(kind)), is_urgent=True)
    for kind, essentials in playbook.essentials.items():
        is_wanted = kind in now.mix or kind in now.strategy.keep
        if (is_wanted and now.can_make(kind)) or (world.counts[kind] and _is_only_for_use(kind)):
            yield from _unless_planned(now, essentials, is_urgent=kind in now.choice.newcomers)
    for kind in now.choice.newcomers:
        for producer in playbook.producers[1:]:
            if producer.building is maker_of(part_of(kind)):
                by_income = _share(now, producer) * producer.per_base * len(world.our_bases)
                yield Wish(producer.building, round(by_income))


def _is_only_for_use(kind: UnitType) -> bool:
    """As a templar that is to merge, or an overlord, is not."""
    return not (units.SUPPLY_GIVEN[kind] or kind in units.BUILDER[units.BUILDER_COUNT == 2])


def _unless_planned(now: Situation, things: Iterable[Buyable], is_urgent: bool) -> Iterator[Wish]:
    """A strategy that names the time for something is left to it, unless it cannot wait."""
    return (Wish(what) for what in things if is_urgent or now.build.next_step_for(what) is None)


@unhurried
def upgrades(now: Situation) -> Iterator[Wish]:
    """Those that our army is large enough to repay, the best first. A bank lowers the bar."""
    world = now.world
    users: dict[tuple[type, Buyable], int] = {}
    for kind, research in now.playbook.upgrades.items():
        for what in research if world.counts[kind] else ():
            key = type(what), what
            users[key] = users.get(key, 0) + world.counts[kind] * int(units.VALUE[kind])
    is_rich = now.has_bank and world.stock.gas > _BANKED_GAS
    offers = []
    for (_, what), value in users.items():
        level = now.economy.production.started(what)
        levels = upgrade_table.LEVELS[what] if isinstance(what, Upgrade) else 1
        if level >= levels:
            continue
        price = price_of(what, level)
        payback = value / (price.minerals + price.gas) / now.settings.strategy.upgrade_payback
        payback *= 2 if levels == 1 else 1  # range or speed does more than a point of damage
        if payback >= (0.25 if is_rich else 1) and (is_rich or not now.build.next_step_for(what)):
            offers.append((payback, Wish(what, level + 1)))
    offers.sort(key=lambda offer: -offer[0])
    return (wish for _, wish in offers[: 4 if is_rich else 2])
