"""The plans that guard our bases against the cloaked, flyers and raiders."""

from collections.abc import Iterator

from bot.assessment import Sign
from bot.economy import Place, Rule, Wish
from bot.economy.production import maker_of, prerequisites
from bot.rules import TILE_PX, Point, Race, UnitType, units
from bot.rules.races import forms_of
from bot.strategy.plans import unhurried
from bot.strategy.situation import Situation
from bot.terrain import Base

_COVER_PX = 10 * TILE_PX
_BY_THE_RAMP = Place(
    "door",
    (
        Rule("in", "main", 0), Rule("beyond", "ramp", 4), Rule("within", "ramp", 9),
        Rule("near", "ramp", 1), Rule("near", "main", 0.5),
    ),
)  # fmt: skip
_SUPPLY_A_DETECTOR = 80
_IN_TIME_FRAME = 5600
"""A detector whose buildings are begun by now is out about when the soonest dark templar arrive."""


@unhurried
def detection(now: Situation) -> Iterator[Wish]:
    """Detectors against cloaked units, and towers while those are far off.

    A mere suspicion gets a tower, which takes no gas and fights whatever comes.
    """
    world, race, is_known = now.world, now.opponent.race, now.has_seen(Sign.CLOAK)
    if not (now.expects(Sign.CLOAK) or now.suspects_dark_templar):
        return
    tower, detector = now.playbook.towers.detector, now.playbook.detector
    is_coming = all(world.counts[need] for need in prerequisites(detector)) or (
        is_known and (world.counts[maker_of(detector)] or world.frame < _IN_TIME_FRAME)
    )
    is_sooner = all(world.counts[need] for need in prerequisites(tower)) or (
        race == Race.PROTOSS and not is_coming
    )
    if is_sooner and race != Race.TERRAN and not world.finished_counts[detector]:
        yield from map(Wish, prerequisites(tower))
        yield from on_the_way_in(now, tower, 1 + (is_known and not is_coming))
        if not is_known:
            return
    yield Wish(detector, min(1 + world.supply // _SUPPLY_A_DETECTOR, 3))


def on_the_way_in(now: Situation, tower: UnitType, wanted: int) -> Iterator[Wish]:
    """Where the army stands. Once that has been passed, among the workers."""
    world, home = now.world, now.world.home
    if home.natural in world.our_bases:
        return towers_at(now, tower, home.natural, wanted)
    if home.ramp is None or now.attackers.hidden.any():
        return towers_at(now, tower, home.main, wanted)
    return towers_near(now, tower, home.ramp.center_px, _BY_THE_RAMP, home.main, wanted)


@unhurried
def air_cover(now: Situation) -> Iterator[Wish]:
    """Towers over each mineral line, against mutalisks."""
    world, tower = now.world, now.playbook.towers.air
    if now.fears_mutalisks:
        flyers = len(now.opponent.army.that(units.IS_FLYER))
        yield from map(Wish, prerequisites(tower))
        for base in world.our_bases:
            if world.minerals_at(base) and world.workers.near(base.center_px, _COVER_PX):
                yield from towers_at(now, tower, base, min(2 + flyers // 8, 4))


@unhurried
def outpost_cover(now: Situation) -> Iterator[Wish]:
    """Towers at the bases that the army does not stand in front of."""
    world = now.world
    for base in world.our_bases:
        if base is not world.home.main and base is not world.home.natural:
            yield from towers_at(now, now.playbook.towers.ground, base, 2)


def towers_at(now: Situation, tower: UnitType, base: Base | None, wanted: int) -> Iterator[Wish]:
    """To have this many by a base's mineral line."""
    if base:
        line_px = now.world.mineral_line_px(base)
        yield from towers_near(now, tower, line_px, now.places["minerals"], base, wanted)


def towers_near(
    now: Situation, tower: UnitType, at_px: Point, place: Place, base: Base | None, wanted: int
) -> Iterator[Wish]:
    """To have this many around a point. None is begun where it would die unfinished."""
    missing = wanted - len(now.world.buildings.of(*forms_of(tower)).near(at_px, _COVER_PX))
    if missing > 0 and not now.attackers.near(at_px, _COVER_PX):
        yield Wish(tower, now.expected(tower) + missing, place, base)
