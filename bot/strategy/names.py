"""A race's units, abilities and upgrades by the names that players type."""

import re
from collections.abc import Iterable, Mapping

from bot.economy import Buyable
from bot.rules import Race, Tech, UnitType, Upgrade, techs, units, upgrades
from bot.rules.races import HATCHES, RACE_TYPES, USUAL_FORM
from bot.runtime.documents import Node
from bot.runtime.errors import unknown_name


def plain_name(what: Buyable) -> str:
    """As in a sentence: `cybernetics core`."""
    return what.name.lower().replace("_", " ")


class Names:
    """Full names, and `worker`, `supply`, `gas` and `expand`, are known without being listed.

    `nicknames` pairs a thing with its short names, parted by spaces: `"core cyber_core"`.
    `ambiguous` gives, for a word that is refused, what to write instead.
    """

    def __init__(
        self,
        race: Race,
        nicknames: Iterable[tuple[Buyable, str]] = (),
        ambiguous: Mapping[str, str] | None = None,
    ) -> None:
        self._prefix = race.name.lower()
        self._ambiguous = ambiguous or {}
        types = RACE_TYPES[race]
        common = [
            (types.worker, "worker"),
            (types.supply, "supply"),
            (types.refinery, "gas"),
            (types.depot, "expand expansion expo base"),
        ]
        self._names = {t.name.lower().removeprefix(f"{self._prefix}_"): t for t in _for_sale(race)}
        self._names |= {w: thing for thing, words in (*common, *nicknames) for w in words.split()}
        self._squashed = {self._squash(name): thing for name, thing in self._names.items()}

    def find(self, name: str) -> Buyable | None:
        """What a name means, whatever its case, spacing or plural."""
        return next((self._squashed[f] for f in self._forms(name) if f in self._squashed), None)

    def read(self, name: str, place: Node) -> Buyable:
        """As `find`, with an error that names the place for what it does not know."""
        for form in self._forms(name):
            if form in self._ambiguous:
                raise place.error(f"{name!r} is ambiguous: write {self._ambiguous[form]}")
            if form in self._squashed:
                return self._squashed[form]
        for kind in UnitType:
            if self._squash(kind.name) in self._forms(name):
                race = Race(units.RACE[kind])
                is_foreign = race in RACE_TYPES and race.name.lower() != self._prefix
                hint = f" as {self._prefix}; add `race: {race.name.lower()}`" * is_foreign
                raise place.error(f"{name!r} is not something that Praetor can order{hint}")
        valid = [known.replace("_", " ") for known in self._names]
        raise place.error(unknown_name("unit, building or upgrade", name, valid))

    def is_plural(self, name: str) -> bool:
        """Of a name that `find` knows."""
        return self._squash(name) not in self._squashed

    def _forms(self, name: str) -> tuple[str, ...]:
        word = self._squash(name)
        return word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)

    def _squash(self, name: str) -> str:
        return re.sub(r"[^a-z0-9]", "", name.lower()).removeprefix(self._prefix)


def _for_sale(race: Race) -> list[Buyable]:
    """Ammunition is left out, as units buy their own."""
    has_maker = units.IS_BUILDING | units.IS_BUILDING[units.BUILDER] | HATCHES
    is_sold = (has_maker & (units.MINERALS > 1)) | (units.BUILDER_COUNT == 2)
    things: list[Buyable] = [
        kind
        for kind in UnitType
        if units.BWAPI_NAME[kind].upper().startswith(f"{race.name}_")
        and is_sold[kind]
        and USUAL_FORM[kind] == kind
    ]
    things += [tech for tech in Tech if techs.RACE[tech] == race and techs.MINERALS[tech]]
    return things + [upgrade for upgrade in Upgrade if upgrades.RACE[upgrade] == race]
