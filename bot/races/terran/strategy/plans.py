"""The plans that only Terran has."""

import math
from collections.abc import Iterator

from bot.assessment import Sign
from bot.economy import Wish
from bot.rules import Race, Tech, UnitType
from bot.strategy import Posture, Situation
from bot.strategy.plans import cover, tech, unhurried

_FIRST_SCANNER_SUPPLY, _SCANNER_SUPPLY = 38, 50
_VESSEL_SUPPLY = 90
_FIRST_ZERGLINGS_FRAME, _BEFORE_LURKERS_FRAME = 3400, 6000
_CREW, _WORKERS_FOR_A_BARRACKS = 4, 8
_TANKS_FOR_LURKERS = 4
_BUNKER_FRAMES = 11_000
_SHOPS_A_TANK_SHARE, _SHOPS_A_GEYSER = 0.9, 2


def bunker(now: Situation) -> Iterator[Wish]:
    """Against a rush, and at the natural while their army is the larger. Its crew comes first."""
    world = now.world
    if now.is_rushed and len(world.workers) >= _WORKERS_FOR_A_BARRACKS:
        yield Wish(UnitType.BARRACKS)
    if not world.finished_counts[UnitType.BARRACKS] or world.frame > _BUNKER_FRAMES:
        return
    if now.has_seen(Sign.WORKER_RUSH) and not now.opponent.army:
        return
    natural = world.home.natural
    if natural in world.our_bases and (now.is_rushed or now.posture is Posture.BEHIND):
        assert natural
        front = now.places["front"]
        yield from cover.towers_near(now, UnitType.BUNKER, natural.center_px, front, natural, 1)
        yield Wish(UnitType.MARINE, _CREW)
    elif now.is_rushed or _may_be_rushed(now):
        yield Wish(UnitType.MARINE, min(world.finished_counts[UnitType.MARINE] + 1, _CREW))
        yield Wish(UnitType.BUNKER, 1, now.places["guard"], world.home.main)
    elif _may_have_lurkers(now):
        yield from cover.on_the_way_in(now, UnitType.BUNKER, 1)
        yield Wish(UnitType.ENGINEERING_BAY)
        yield from cover.on_the_way_in(now, UnitType.MISSILE_TURRET, 1)
    elif now.opponent.race != Race.TERRAN and now.posture in (Posture.BEHIND, Posture.VULNERABLE):
        yield Wish(UnitType.MARINE, _CREW)  # one tank alone holds no door


def first_producers(now: Situation) -> Iterator[Wish]:
    """A second barracks would take the money for the bunker and its crew."""
    if now.world.finished_counts[UnitType.BUNKER]:
        yield from tech.first_producers(now)


def _may_have_lurkers(now: Situation) -> bool:
    """A lair with no spire in sight. Marines in the open do not hold what comes of it."""
    known = now.world.remembered_enemies
    is_due = now.world.frame > _BEFORE_LURKERS_FRAME and not known.of(UnitType.SPIRE)
    return is_due and bool(known.of(UnitType.LAIR, UnitType.LURKER))


def _may_be_rushed(now: Situation) -> bool:
    """The earliest zerglings are here too soon to wait for the sight of them."""
    is_unscouted = not now.world.enemy_buildings and now.world.frame < _FIRST_ZERGLINGS_FRAME
    return is_unscouted and now.opponent.race in (Race.ZERG, Race.UNKNOWN)


@unhurried
def detection(now: Situation) -> Iterator[Wish]:
    """Turrets and a scanner against cloaked units. A vessel is too far off, until late."""
    world = now.world
    has_wraiths = bool(now.opponent.army.of(UnitType.WRAITH))
    if not (now.expects(Sign.CLOAK) or now.suspects_dark_templar or has_wraiths):
        return
    if now.opponent.race != Race.TERRAN or has_wraiths:
        yield Wish(UnitType.ENGINEERING_BAY)
        yield from cover.on_the_way_in(now, UnitType.MISSILE_TURRET, 1 + has_wraiths)
    if now.has_seen(Sign.CLOAK):
        yield Wish(UnitType.COMSAT_STATION)
        if world.supply >= _VESSEL_SUPPLY:
            yield Wish(UnitType.SCIENCE_VESSEL)


@unhurried
def first_scanner(now: Situation) -> Iterator[Wish]:
    """Ahead of workers, which would never leave the command center free for it."""
    world = now.world
    is_due = world.supply >= _FIRST_SCANNER_SUPPLY or now.expects(Sign.CLOAK)
    if is_due and world.finished_counts[UnitType.ACADEMY]:
        yield Wish(UnitType.COMSAT_STATION)


@unhurried
def scanners(now: Situation) -> Iterator[Wish]:
    """One for each base, and for the vessels, the spell that hurts this enemy."""
    world = now.world
    if world.supply >= _SCANNER_SUPPLY and not now.build.in_opening:
        yield Wish(UnitType.COMSAT_STATION, min(world.finished_counts[UnitType.COMMAND_CENTER], 3))
    if world.counts[UnitType.SCIENCE_VESSEL]:
        if now.opponent.race == Race.ZERG:
            yield Wish(Tech.IRRADIATE)
        elif now.opponent.race == Race.PROTOSS:
            yield Wish(Tech.EMP_SHOCKWAVE)


@unhurried
def siege_lurkers(now: Situation) -> Iterator[Wish]:
    """Marines that walk up to lurkers die in rows, and tanks outrange them."""
    if lurkers := len(now.opponent.army.of(UnitType.LURKER)):
        yield Wish(UnitType.FACTORY)
        yield Wish(UnitType.SIEGE_TANK, min(1 + lurkers, _TANKS_FOR_LURKERS))
        yield Wish(Tech.TANK_SIEGE_MODE)


@unhurried
def machine_shops(now: Situation) -> Iterator[Wish]:
    """As many as the tanks' share of the factories, and as the gas can keep busy."""
    world, mix = now.world, now.mix
    if UnitType.SIEGE_TANK in mix and not now.build.in_opening:
        mech = sum(mix.get(k, 0) for k in (UnitType.SIEGE_TANK, UnitType.VULTURE, UnitType.GOLIATH))
        share = _SHOPS_A_TANK_SHARE * mix[UnitType.SIEGE_TANK] / mech
        by_share = math.ceil(share * world.finished_counts[UnitType.FACTORY])
        yield Wish(UnitType.MACHINE_SHOP, min(by_share, _SHOPS_A_GEYSER * now.resources[1]))
