"""The plans that only Protoss has."""

from collections.abc import Iterator

from bot.assessment import Sign
from bot.economy import Wish
from bot.economy.placement import unpowered
from bot.rules import TILE_PX, Race, UnitType, Upgrade
from bot.strategy import Situation
from bot.strategy.plans import unhurried
from bot.strategy.plans.cover import towers_at, towers_near

_MOST_CORSAIRS = 12
_MUTALISK_FLOCK = 7
_WORKERS_FOR_CORSAIRS = 20
_AIR_GUARD = 0.75
_FIRST_PYLON_SUPPLY = 7
_RUSH_CANNONS, _FRONT_CANNONS = 2, 4
_CANNON_STRENGTH = 250
_AT_HOME_PX, _UNDERFOOT_PX = 10 * TILE_PX, 3 * TILE_PX


@unhurried
def repower(now: Situation) -> Iterator[Wish]:
    """A pylon for a building that has lost its own."""
    world = now.world
    for building in unpowered(world):
        if not world.buildings.of(UnitType.PYLON).near(building.at, 5 * TILE_PX):
            yield Wish(UnitType.PYLON, now.expected(UnitType.PYLON) + 1, now.places["repower"])
        return


@unhurried
def corsairs(now: Situation) -> Iterator[Wish]:
    """Against mutalisks, which dragoons can neither catch nor hurt much."""
    needed = _corsairs_needed(now)
    if not needed or len(now.world.workers) < _WORKERS_FOR_CORSAIRS:
        return
    yield Wish(UnitType.CORSAIR, needed)
    if len(now.opponent.army.of(UnitType.MUTALISK)) >= _MUTALISK_FLOCK:
        yield Wish(Upgrade.PROTOSS_AIR_WEAPONS)
        yield Wish(UnitType.STARGATE, min(len(now.world.our_bases), 2))


@unhurried
def observer(now: Situation) -> Iterator[Wish]:
    """Against Protoss, any second base may find dark templar in it.

    While it rises, an enemy that has shown an army is better met with reavers.
    """
    if now.opponent.race == Race.PROTOSS and len(now.world.our_bases) > 1:
        is_settled = now.world.finished_counts[UnitType.NEXUS] > 1
        has_time = now.world.counts[UnitType.ROBOTICS_FACILITY] and not now.shows_an_open_army
        if is_settled or has_time:
            yield Wish(UnitType.OBSERVER)


def cannons_at_home(now: Situation) -> Iterator[Wish]:
    """An early pool outruns cannons at the natural, so a forge opening puts them at home."""
    world, cannon = now.world, UnitType.PHOTON_CANNON
    is_due = now.is_rushed and now.expects(Sign.EARLY_POOL) and _opens_with_a_forge(now)
    if not is_due or world.supply < _FIRST_PYLON_SUPPLY:
        return
    main, place = world.home.main, now.places["minerals"]
    if len(world.buildings.of(cannon).finished) >= _RUSH_CANNONS or len(world.our_bases) > 1:
        return
    yield from towers_at(now, UnitType.PYLON, main, 1)
    yield Wish(UnitType.FORGE)
    if main and not now.attackers.near(main.center_px, _UNDERFOOT_PX):
        at_home = world.buildings.of(cannon).near(main.center_px, _AT_HOME_PX)
        yield Wish(cannon, now.expected(cannon) + _RUSH_CANNONS - len(at_home), place, main)


@unhurried
def cannons_at_the_front(now: Situation) -> Iterator[Wish]:
    """On two bases, for what their army may have over ours. Slow zealots hold it less well."""
    world, natural = now.world, now.world.home.natural
    if now.opponent.race == Race.TERRAN or not world.finished_counts[UnitType.FORGE]:
        return
    is_mirror = now.opponent.race == Race.PROTOSS  # reavers do more for the money, and move
    if is_mirror and (world.finished_counts[UnitType.NEXUS] < 2 or not now.has_bank):
        return
    if natural and natural in world.our_bases and len(world.our_bases) == 2:
        opponent, unseen = now.opponent, now.opponent.unseen
        lack = opponent.their_strength + unseen.high_value - unseen.value - opponent.our_strength
        wanted, place = min(round(lack / _CANNON_STRENGTH), _FRONT_CANNONS), now.places["front"]
        yield from towers_near(
            now, UnitType.PHOTON_CANNON, natural.center_px, place, natural, wanted
        )


def _opens_with_a_forge(now: Situation) -> bool:
    first = (UnitType.FORGE, UnitType.GATEWAY)
    steps = (progress.step.what for progress in now.build.steps)
    return next((s for s in steps if any(s is kind for kind in first)), None) is UnitType.FORGE


def may_expand(now: Situation) -> bool:
    """A third base needs an observer, and corsairs that keep up with any mutalisks."""
    world = now.world
    if len(world.our_bases) < 2:
        return True
    if now.opponent.race == Race.PROTOSS and now.opponent.odds < now.settings.strategy.behind_below:
        return False  # towers at home do not hold a third base
    fears_cloak = now.opponent.race == Race.PROTOSS or now.expects(Sign.CLOAK)
    if fears_cloak and not world.finished_counts[UnitType.OBSERVER]:
        return False
    return world.finished_counts[UnitType.CORSAIR] >= _AIR_GUARD * _corsairs_needed(now)


def _corsairs_needed(now: Situation) -> int:
    if not now.fears_mutalisks:
        return 0
    return min(3 + 2 * len(now.opponent.army.of(UnitType.MUTALISK)) // 3, _MOST_CORSAIRS)
