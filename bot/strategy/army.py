"""The plans that make soldiers."""

import math
from collections.abc import Iterator

from bot.bridge.gate import price_of
from bot.economy import Wish
from bot.economy.production import maker_of, prerequisites
from bot.economy.purse import HORIZON_FRAMES
from bot.rules import Tech, UnitType, Upgrade, units
from bot.strategy.plans import MAX_SUPPLY
from bot.strategy.situation import Situation

_PATIENCE_FRAMES = 120
"""How long a producer may stand idle for the sake of a better unit."""
_MUTALISK_FLOCK = 7
_WORKERS_FOR_CORSAIRS = 20
_HUNTERS = 3
_HUNT_FRAME = 12_000
_FOR_LATER_SUPPLY = 110


def army(now: Situation) -> Iterator[Wish]:
    """For each producer that falls idle soon, the type most lacking that we can pay for."""
    production = now.economy.production
    shares = now.demand.shares({k: w for k, w in now.strategy.army.items() if _can_make(now, k)})
    shares = {kind: share for kind, share in shares.items() if _can_make(now, kind)}
    shares.setdefault(UnitType.ZEALOT, 0.01)
    have = {kind: float(now.expected(kind) * units.VALUE[kind]) for kind in shares}
    if UnitType.ARCHON in have:  # made as high templar, which merge once there are too many
        spare = now.expected(UnitType.HIGH_TEMPLAR) - now.strategy.keep.get(
            UnitType.HIGH_TEMPLAR, 0
        )
        have[UnitType.ARCHON] += max(spare, 0) * units.VALUE[UnitType.HIGH_TEMPLAR]
    for maker in (UnitType.STARGATE, UnitType.ROBOTICS_FACILITY, UnitType.GATEWAY):
        for idle_in in production.frames_until_idle(maker):
            if idle_in > HORIZON_FRAMES:
                break
            total = sum(have.values()) + 200
            lack = {
                k: shares[k] - have[k] / total for k in shares if maker_of(_trained(k)) == maker
            }
            wanted = [
                k
                for k in sorted(lack, key=lambda k: -lack[k])
                if lack[k] > 0 or maker == UnitType.GATEWAY
            ]
            kind = _soon_affordable(now, wanted, idle_in)
            if kind is None:
                break
            have[kind] += units.VALUE[_trained(kind)]
            yield Wish(_trained(kind), now.expected(_trained(kind)) + 1)


def support(now: Situation) -> Iterator[Wish]:
    """The standing numbers of observers, casters and transports, once their buildings are there."""
    production, stock = now.economy.production, now.world.stock
    if MAX_SUPPLY - stock.supply_used == units.SUPPLY[UnitType.OBSERVER]:  # no soldier fits
        yield Wish(UnitType.OBSERVER, production.started(UnitType.OBSERVER) + 1)
    for kind, count in now.strategy.keep.items():
        harmless = kind == UnitType.HIGH_TEMPLAR and not production.started(Tech.PSIONIC_STORM)
        if _can_make(now, kind) and kind != UnitType.ARCHON and not harmless:
            yield Wish(kind, min(count, 1 + now.world.supply // 35))


def interceptors(now: Situation) -> Iterator[Wish]:
    """Corsairs against mutalisks, which dragoons can neither catch nor hurt much."""
    if not now.corsairs_needed or len(now.world.workers) < _WORKERS_FOR_CORSAIRS:
        return
    yield Wish(UnitType.CORSAIR, now.corsairs_needed)
    if len(now.opponent.army.of(UnitType.MUTALISK)) >= _MUTALISK_FLOCK:
        yield Wish(Upgrade.PROTOSS_AIR_WEAPONS)
        yield Wish(UnitType.STARGATE, min(len(now.world.our_bases), 2))


def answers(now: Situation) -> Iterator[Wish]:
    """The buildings for the rest of the mix, and for a type that would do far better than it."""
    world = now.world
    if world.supply < _FOR_LATER_SUPPLY and now.demand.air_share == 0:
        return
    for kind in now.demand.shares(now.strategy.army):
        if world.supply >= _FOR_LATER_SUPPLY or kind == UnitType.DRAGOON:
            yield from map(Wish, prerequisites(_trained(kind)))
    if world.supply >= _FOR_LATER_SUPPLY and (
        kind_for_later := now.demand.for_later(now.strategy.army)
    ):
        yield Wish(_trained(kind_for_later), 2)


def hunters(now: Situation) -> Iterator[Wish]:
    """Flyers, for the last buildings that are hidden, afloat or on an island."""
    world = now.world
    if world.frame < _HUNT_FRAME and not world.killed[units.IS_DEPOT].any():
        return
    walkable = (
        math.isfinite(world.terrain.ground_distance_px(world.home.center_px, building.at))
        for building in world.enemy_buildings.on_ground
    )
    if (
        now.settings.tactics.attack
        and not any(walkable)
        and world.army.value > now.opponent.army.value
    ):
        yield Wish(UnitType.SCOUT, _HUNTERS + len(world.enemy_buildings.armed) * 2)


def _trained(kind: UnitType) -> UnitType:
    return UnitType.HIGH_TEMPLAR if kind == UnitType.ARCHON else kind


def _can_make(now: Situation, kind: UnitType) -> bool:
    return all(now.world.finished_counts[need] for need in prerequisites(_trained(kind)))


def _soon_affordable(now: Situation, wanted: list[UnitType], idle_in: int) -> UnitType | None:
    purse = now.economy.production.purse
    waits = {kind: purse.frames_until(price_of(_trained(kind))) for kind in wanted}
    known = {kind: max(wait, idle_in) for kind, wait in waits.items() if wait is not None}
    soonest = min(known.values(), default=0)
    return next((kind for kind, wait in known.items() if wait <= soonest + _PATIENCE_FRAMES), None)
