"""What makes each thing, and what it needs first."""

from functools import lru_cache

from bot.economy.wishes import Buyable
from bot.rules import Race, Tech, UnitType, Upgrade, races, techs, units, upgrades
from bot.world import Unit

_remember = lru_cache(maxsize=None, typed=True)  # typed, since a tech may equal a unit type


@_remember
def race_of(what: Buyable) -> Race:
    table = techs if isinstance(what, Tech) else upgrades if isinstance(what, Upgrade) else units
    return Race(table.RACE[what])


@_remember
def maker_of(what: Buyable) -> UnitType:
    if isinstance(what, Tech):
        return UnitType(techs.BUILDING[what])
    return UnitType(upgrades.BUILDING[what] if isinstance(what, Upgrade) else units.BUILDER[what])


@_remember
def prerequisites(what: Buyable, level: int = 0) -> tuple[UnitType, ...]:
    """The buildings that it needs. `level` is the one that an upgrade has reached."""
    if isinstance(what, UnitType):
        needs = [*units.NEEDS[what], *[races.POWER] * bool(units.NEEDS_PSI[what])]
    else:
        extra = techs.NEEDS[what] if isinstance(what, Tech) else upgrades.NEEDS[what][level]
        needs = [maker_of(what), int(extra)]
    return tuple(UnitType(kind) for kind in needs if units.IS_BUILDING[kind])


@_remember
def needs_of(what: Buyable, level: int = 0) -> tuple[UnitType | Tech, ...]:
    """Its prerequisites and any research, but not the building that it would grow out of."""
    needs: list[UnitType | Tech] = list(prerequisites(what, level))
    if isinstance(what, UnitType):
        if races.IS_MORPHED_BUILDING[what]:
            needs.remove(maker_of(what))
        if units.NEEDS_TECH[what] != Tech.NONE:
            needs.append(Tech(units.NEEDS_TECH[what]))
    return tuple(needs)


@_remember
def is_built(what: Buyable) -> bool:
    """Whether a worker has to go to a site for it."""
    return isinstance(what, UnitType) and bool(units.IS_WORKER[maker_of(what)])


@_remember
def is_morph(what: Buyable) -> bool:
    """Whether its maker turns into it."""
    return isinstance(what, UnitType) and bool(
        races.HATCHES[what] or races.IS_MORPHED_BUILDING[what]
    )


@_remember
def addon_for(what: Buyable) -> UnitType | None:
    """The add-on that its maker must have itself, as a tank's factory a machine shop."""
    if not isinstance(what, UnitType) or units.IS_BUILDING[what]:
        return None
    maker = maker_of(what)
    own = (n for n in prerequisites(what) if units.IS_ADDON[n] and maker_of(n) is maker)
    return next(own, None)


def frames_until_finished(unit: Unit) -> int:
    if unit.completed:
        return 0
    if not units.IS_BUILDING[unit.type]:
        return unit.build_frames_left
    extra = int(races.FINISH_FRAMES[unit.type])
    if unit.build_frames_left and units.RACE[unit.type] == Race.TERRAN:  # its builder may pause
        return unit.build_frames_left + extra
    return max(unit.first_seen + int(units.BUILD_FRAMES[unit.type]) + extra - unit.last_seen, 1)
