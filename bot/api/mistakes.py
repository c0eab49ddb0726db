"""Checks of what a user's bot passes in, with messages that say what to write instead."""

import difflib
import inspect
from collections.abc import Iterable
from enum import IntEnum
from numbers import Real
from typing import Any, TypeVar

from bot.rules import Point, Race
from bot.runtime.documents import fold
from bot.terrain import Base, Choke
from bot.world import Unit, Units

E = TypeVar("E", bound=IntEnum)

Group = Unit | Units | Iterable[Unit]
"""One unit, or any number of them."""
Spot = Point | Unit | Base | Choke
"""A point in pixels, or something that stands at one."""

RACES = (Race.PROTOSS, Race.TERRAN, Race.ZERG, Race.RANDOM)
_NONE_HINT = "`nearest` gives None when there is no unit, so test its result first"
_OTHER_LIBRARIES_HOOKS = {"on_step": "on_frame", "on_unit_complete": "on_unit_finished"}


class BotError(Exception):
    """A bot has asked for something that can never work. The message says what would."""


def title(member: IntEnum) -> str:
    return f"{type(member).__name__}.{member.name}"


def members_of(group: Group, method: str) -> list[Unit]:
    if isinstance(group, Unit):
        return [group]
    if group is None:
        raise BotError(f"{method}() was given None for its units: {_NONE_HINT}")
    if isinstance(group, Iterable):
        members = list(group)
        if all(isinstance(member, Unit) for member in members):
            return members
    raise BotError(
        f"{method}() takes a unit or a group first, such as self.workers, not {group!r}. "
        "For an id, use self.world.unit(id)"
    )


def unit_of(target: Unit, method: str) -> Unit:
    if isinstance(target, Unit):
        return target
    hint = _NONE_HINT if target is None else "of a group, take one with `group.nearest(point)`"
    raise BotError(f"{method}() needs one unit as its target, not {_sort(target)}: {hint}")


def point_of(spot: Spot, method: str) -> Point:
    if isinstance(spot, Unit):
        return spot.at
    if isinstance(spot, Base | Choke):
        return spot.center_px
    try:
        x, y = spot
        if isinstance(x, Real) and isinstance(y, Real):
            return int(x), int(y)
    except (TypeError, ValueError):
        pass
    hint = _NONE_HINT if spot is None else "for a group, use `group.center`"
    raise BotError(
        f"{method}() needs a point (x, y) in pixels, a unit or a base, not {_sort(spot)}: {hint}"
    )


def member_of(what: Any, kinds: tuple[type[E], ...], method: str) -> E:
    """`what` as a member of one of some enums. A unit's `type` is a plain number, and will do."""
    if isinstance(what, kinds):
        return what
    if (
        isinstance(what, int)
        and not isinstance(what, IntEnum)
        and what in kinds[0]._value2member_map_
    ):
        return kinds[0](what)
    titles = {m.name.lower(): title(m) for kind in kinds for m in kind}
    (nearest,) = difflib.get_close_matches(fold(getattr(what, "name", what)), titles, 1, 0)
    wanted = " or ".join(kind.__name__ for kind in kinds)
    given = title(what) if isinstance(what, IntEnum) else repr(what)
    raise BotError(f"{method}() takes a {wanted}, such as {titles[nearest]}, not {given}")


def race_of(bot: type) -> Race:
    race = getattr(bot, "race", None)
    by_name = {one.name.lower(): one for one in RACES}
    if isinstance(race, str) and fold(race) in by_name:
        return by_name[fold(race)]
    if isinstance(race, Race) and race in RACES:
        return race
    problem = "names no race" if race is None else f"has the race {race!r}"
    raise BotError(
        f"{bot.__name__} {problem}: in the class, write `race = Race.PROTOSS`, "
        "or TERRAN, ZERG or RANDOM"
    )


def check_hooks(bot: type, base: type) -> None:
    """Refuse a hook that would never be called, or never work."""
    hooks = [name for name in vars(base) if name.startswith("on_")]
    for name, method in vars(bot).items():
        if name in hooks:
            wanted = inspect.signature(getattr(base, name))
            written = f"def {name}({', '.join(wanted.parameters)})"
            if inspect.iscoroutinefunction(method):
                raise BotError(f"{bot.__name__}.{name} must not be async: write `{written}`")
            try:
                inspect.signature(method).bind(*wanted.parameters)
            except TypeError:
                raise BotError(
                    f"{bot.__name__}.{name} has the wrong arguments: write `{written}`"
                ) from None
        elif name.startswith("on") and callable(method):
            near = difflib.get_close_matches(name.lower(), hooks, 1, 0.85)
            if meant := _OTHER_LIBRARIES_HOOKS.get(name) or "".join(near):
                raise BotError(f"{bot.__name__}.{name} would never be called: name it {meant}")
    needed = list(inspect.signature(bot).parameters.values())
    if any(p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD for p in needed):
        raise BotError(f"{bot.__name__}.__init__ must take no arguments: a match makes the bot")


def _sort(thing: object) -> str:
    return "None" if thing is None else "a group" if isinstance(thing, Units) else repr(thing)
