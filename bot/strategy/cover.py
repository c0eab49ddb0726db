"""The plans that guard our bases against the cloaked, flyers and raiders."""

from collections.abc import Iterator

from bot.economy import Place, Wish
from bot.economy.wishes import Rule
from bot.rules import TILE_PX, Point, Race, UnitType, units
from bot.strategy.situation import Situation
from bot.terrain import Base
from bot.world import Sign

_COVER_PX = 10 * TILE_PX
_DOOR = Place("door", (Rule("within", "ramp", 5.5), Rule("near", "main", 1)))


def detection(now: Situation) -> Iterator[Wish]:
    """Observers against cloaked units, and cannons while those are far off."""
    world, race, is_known = now.world, now.opponent.race, now.has_seen(Sign.CLOAK)
    if not (is_known or now.suspects_dark_templar):
        return
    cannons_are_sooner = world.counts[UnitType.FORGE] or (
        race == Race.PROTOSS and not world.counts[UnitType.ROBOTICS_FACILITY]
    )
    if cannons_are_sooner and race != Race.TERRAN and not world.finished_counts[UnitType.OBSERVER]:
        yield Wish(UnitType.FORGE)
        yield from _door_cannons(now, 1 + is_known)
        if not is_known:
            return
    yield Wish(UnitType.OBSERVER, 1 if world.supply < 70 else 2 if world.supply < 130 else 3)


def _door_cannons(now: Situation, wanted: int) -> Iterator[Wish]:
    """On the way in, where the army stands. Once that has been passed, among the workers."""
    world, home = now.world, now.world.home
    if home.natural in world.our_bases:
        return _cannons_at(now, home.natural, wanted)
    if home.ramp is None or now.attackers.hidden.any():
        return _cannons_at(now, home.main, wanted)
    return _cannons_near(now, home.ramp.center_px, _DOOR, home.main, wanted)


def air_cover(now: Situation) -> Iterator[Wish]:
    """Cannons over each mineral line, against flyers that raid it."""
    if now.has_seen(Sign.AIR) and now.opponent.race == Race.ZERG:
        flyers = len(now.opponent.army.that(units.IS_FLYER))
        yield Wish(UnitType.FORGE)
        for base in now.world.our_bases:
            if now.world.minerals_at(base) and now.world.workers.near(base.center_px, _COVER_PX):
                yield from _cannons_at(now, base, min(2 + flyers // 8, 4))


def outpost_cover(now: Situation) -> Iterator[Wish]:
    """Cannons at the bases that the army does not stand in front of."""
    world = now.world
    for base in world.our_bases:
        if base is not world.home.main and base is not world.home.natural:
            yield from _cannons_at(now, base, 2)


def _cannons_at(now: Situation, base: Base | None, wanted: int) -> Iterator[Wish]:
    if base:
        line_px = now.world.mineral_line_px(base)
        yield from _cannons_near(now, line_px, now.places["minerals"], base, wanted)


def _cannons_near(
    now: Situation, at_px: Point, place: Place, base: Base | None, wanted: int
) -> Iterator[Wish]:
    here = now.world.buildings.near(at_px, _COVER_PX)
    missing = wanted - len(here.of(UnitType.PHOTON_CANNON))
    if missing <= 0 or now.attackers.near(at_px, _COVER_PX):  # it would die unfinished
        return
    if not here.of(UnitType.PYLON).near(at_px, 6.5 * TILE_PX):
        yield Wish(UnitType.PYLON, now.expected(UnitType.PYLON) + 1, place, base)
    else:
        yield Wish(
            UnitType.PHOTON_CANNON, now.expected(UnitType.PHOTON_CANNON) + missing, place, base
        )
