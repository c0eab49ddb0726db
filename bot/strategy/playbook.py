"""What a race gives to strategy: its names, the part that each type plays, and its plans."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, NamedTuple

from bot.economy import Buyable, Wish
from bot.rules import Race, UnitType
from bot.rules.races import RACE_TYPES, RaceTypes
from bot.runtime.errors import InputError, unknown_name
from bot.strategy.names import Names

if TYPE_CHECKING:
    from bot.strategy.situation import Situation

Plan = Callable[["Situation"], Iterable[Wish]]
"""Turns the situation into wishes, the most important first. It is known by its `__name__`."""


@dataclass(frozen=True)
class Ranking:
    """The plans in order of importance: while the opening runs, and after it for each posture.

    `vulnerable` interrupts the opening. A race starts from `bot.strategy.ranking.STANDARD`.
    """

    opening: tuple[Plan, ...]
    vulnerable: tuple[Plan, ...]
    behind: tuple[Plan, ...]
    level: tuple[Plan, ...]
    ahead: tuple[Plan, ...]

    def adding(self, plan: Plan, before: str) -> "Ranking":
        """With one more plan, in each list that has the plan of that name."""
        return self._editing(before, lambda old: (plan, old))

    def replacing(self, name: str, *plans: Plan) -> "Ranking":
        """With these plans, or none, in place of the one of that name."""
        return self._editing(name, lambda _: plans)

    def _editing(self, name: str, edit: Callable[[Plan], tuple[Plan, ...]]) -> "Ranking":
        lists: list[tuple[Plan, ...]] = [getattr(self, each.name) for each in fields(self)]
        names = {plan.__name__ for plans in lists for plan in plans}
        if name not in names:
            raise InputError(unknown_name("plan", name, sorted(names)))
        return Ranking(
            *(
                tuple(
                    new for old in plans for new in (edit(old) if old.__name__ == name else [old])
                )
                for plans in lists
            )
        )


class Producer(NamedTuple):
    """A building that makes soldiers."""

    building: UnitType
    per_base: float
    """How many of them one base's income would keep busy, if it were all spent there."""
    supply_a_frame: float
    """What one uses up when it never rests, in the rules' doubled supply."""
    maker: UnitType | None = None
    """What the rules say makes its units, if not the building itself: a larva."""


class Towers(NamedTuple):
    """The static defence for each threat."""

    ground: UnitType
    air: UnitType
    detector: UnitType


@dataclass(frozen=True)
class Playbook:
    """A race's `strategy.PLAYBOOK`.

    Its strategy files are in `config/strategies/RACE/`, which needs a `versus_zerg`,
    `versus_terran` and `versus_protoss` for open play, and may have a `places.yaml`.
    """

    race: Race
    names: Names
    ranking: Ranking
    producers: tuple[Producer, ...]
    """The first is the one that a game starts with, and that holds off a rush."""
    basic_unit: UnitType
    """Costs no gas, and is made when nothing in the mix can be."""
    anti_air: UnitType
    """Joins a mix that cannot answer the enemy's flyers."""
    fighters: tuple[UnitType, ...]
    """The types whose worth a simulated fight can tell. Any of them may join the mix.

    The share of another type, such as a caster, is the strategy file's to set.
    """
    detector: UnitType
    """Bought against cloaked enemies: one at first, and up to three as the army grows."""
    towers: Towers
    air_force: UnitType
    """Finishes off the buildings that cannot be walked to."""
    essentials: Mapping[UnitType, tuple[Buyable, ...]] = field(default_factory=dict)
    """Research without which a type is not worth having, and which is bought along with it."""
    upgrades: Mapping[UnitType, tuple[Buyable, ...]] = field(default_factory=dict)
    """Bought, level by level, once there are enough of the type to repay them."""
    limits: Mapping[UnitType, int] = field(default_factory=dict)
    """The most of a type that its share of the mix may bring."""
    defences: tuple[UnitType, ...] = ()
    """Besides towers, the steps of an opening that come first when we are attacked."""
    signs: tuple[str, ...] = ()
    """The names of the race's own signs, for a strategy file's `switch`."""
    anti_air_margin: float = 1.3
    """The share of the mix that must shoot air, in times the share of theirs that flies."""
    may_expand: Callable[["Situation"], bool] = lambda _: True
    """Whether it is safe to take a base that no step asks for, beyond having the army for it."""

    @property
    def types(self) -> RaceTypes:
        """Its worker, depot, supply, refinery and transport."""
        return RACE_TYPES[self.race]

    def with_plan(self, plan: Plan, before: str = "opening") -> "Playbook":
        """A copy with one more plan. By default only supply, workers and detection outrank it."""
        return replace(self, ranking=self.ranking.adding(plan, before))
