"""How an action declares what it is for, so that it costs nothing the rest of the time."""

import functools
import pkgutil
import sys
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.micro.senses import When
from bot.micro.squad import Action, Squad
from bot.orders import Order
from bot.runtime.errors import InputError, unknown_name

Types = int | Iterable[int] | NDArray[np.bool_]
"""One `UnitType`, several, or a trait such as `units.IS_DETECTOR`."""


@dataclass(frozen=True, eq=False)
class Triggered:
    """An action with its triggers. Calling it checks them first, as the unit boss would."""

    run: Action
    name: str
    has: frozenset[int] | None
    faces: frozenset[int] | None
    orders: type[Order] | tuple[type[Order], ...]
    when: int
    before: str | None = None

    def __post_init__(self) -> None:
        for attribute in ("__doc__", "__module__", "__qualname__"):
            object.__setattr__(self, attribute, getattr(self.run, attribute, None))

    @property
    def __name__(self) -> str:
        return self.name

    def __call__(self, squad: Squad) -> None:
        suits = self.suits(squad.types, squad.enemy_types, type(squad.order))
        if suits and squad.flags & self.when == self.when:
            self.run(squad)

    def suits(self, types: Set[int], enemy_types: Set[int], order: type[Order]) -> bool:
        return (
            issubclass(order, self.orders)
            and (self.has is None or not self.has.isdisjoint(types))
            and (self.faces is None or not self.faces.isdisjoint(enemy_types))
        )

    def named(self, name: str) -> "Triggered":
        """The same action, under the name that a race's players use."""
        return replace(self, name=name)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle finds a function by its name, which the decorator has given to this object."""
        _, *triggers = (getattr(self, field.name) for field in fields(self))
        module, name = self.__module__, getattr(self.run, "__qualname__", "")
        if isinstance(getattr(sys.modules.get(module), name, None), Triggered):
            return _redeclared, (f"{module}:{name}", *triggers)
        return Triggered, (self.run, *triggers)


def _redeclared(place: str, *triggers: Any) -> Triggered:
    return Triggered(pkgutil.resolve_name(place).run, *triggers)


def action(
    *,
    has: Types | None = None,
    faces: Types | None = None,
    orders: type[Order] | tuple[type[Order], ...] = Order,
    when: When = When.ALWAYS,
    before: str | None = None,
) -> Callable[[Action], Triggered]:
    """Declare when a micro action is worth running. All that is given must hold.

        @action(has=UnitType.ARCHON, when=When.PRESSED)
        def shelter_archons(squad: Squad) -> None:
            squad.back_off(squad.units.are(UnitType.ARCHON) & (squad.units.shields < 60))

    `has` and `faces` are types of which the squad, or the enemy near it, must have one. `orders`
    are the kinds of order under which it runs. A function with no declaration always runs.
    In a bot's `actions`, it goes ahead of the action that `before` names, or else of them all.
    """
    return lambda run: Triggered(
        run, name_of(run), _type_set(has), _type_set(faces), orders, int(when), before
    )


def with_actions(standard: Iterable[Action], added: Iterable[Action]) -> list[Action]:
    """A race's actions, and a bot's own in their places. One takes the place of its namesake."""
    actions, first = list(standard), []
    for new in added:
        names, before = list(map(name_of, actions)), getattr(new, "before", None)
        if name_of(new) in names:
            actions[names.index(name_of(new))] = new
        elif before is None:
            first.append(new)
        elif before in names:
            actions.insert(names.index(before), new)
        else:
            raise InputError(f"{name_of(new)}: {unknown_name('action', before, names)}")
    return first + actions


def name_of(an_action: Action) -> str:
    """The name by which settings, drills and the viewer know an action."""
    while isinstance(an_action, functools.partial):
        an_action = an_action.func
    return getattr(an_action, "__name__", type(an_action).__name__)


def _type_set(types: Types | None) -> frozenset[int] | None:
    if types is None:
        return None
    if isinstance(types, np.ndarray) and types.dtype == np.bool_:
        return frozenset(np.flatnonzero(types).tolist())
    return frozenset(map(int, types if isinstance(types, Iterable) else [types]))
