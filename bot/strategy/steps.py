"""The steps of a build order, as players write them: `14 pylon @ ramp`, `zealot x2`, `+1 armor`."""

import enum
import re
from collections import Counter
from typing import NamedTuple

from bot.economy import Buyable, Place
from bot.rules import UnitType, Upgrade, units, upgrades
from bot.runtime.documents import Node, fold
from bot.strategy.names import buyable, is_plural

MAX_STEPS = 200
_MAX_CHARACTERS = 200
_MAX_SUPPLY = 200
_STARTING_PROBES = 4
_STEP = re.compile(
    r"(?:(?P<supply>\d+)(?:/\d+)?\s+(?:-\s+)?)?(?:\+(?P<level>\d)\s*)?(?P<name>[^@]+?)"
    r"(?:\s+[x*\u00d7]\s?(?P<count>\d+))?\s*(?:@\s*(?P<place>.+))?",
    re.IGNORECASE,
)


class Cue(enum.Enum):
    """A step that buys nothing."""

    SCOUT = enum.auto()
    CUT_PROBES = enum.auto()
    RESUME_PROBES = enum.auto()


class Step(NamedTuple):
    supply: int
    what: Buyable | Cue
    total: int
    """How many of it the file has asked for up to here, with what a game starts with."""
    place: Place | None


class StepReader:
    """Reads one file's lists of steps, in order."""

    def __init__(self, places: dict[str, Place]) -> None:
        self._places = places
        self._supply = _STARTING_PROBES
        self._totals: Counter[tuple[type, int]] = Counter(
            {(UnitType, UnitType.NEXUS): 1, (UnitType, UnitType.PROBE): _STARTING_PROBES}
        )

    def read(self, node: Node) -> tuple[Step, ...]:
        if len(node.items()) > MAX_STEPS:
            raise node.error(f"more than the limit of {MAX_STEPS} steps")
        return tuple(map(self._step, node.items()))

    def _step(self, node: Node) -> Step:
        is_short_text = isinstance(node.value, str) and len(node.value) <= _MAX_CHARACTERS
        parts = _STEP.fullmatch(node.text()) if is_short_text else None
        if not parts:
            raise node.error("expected a step such as `14 pylon @ ramp` or `zealot x2`")
        supply, name = self._read_supply(parts, node), parts["name"]
        if cue := Cue.__members__.get(fold(name).upper()):
            if parts["count"] or parts["place"] or parts["level"]:
                hint = "; the flyer is `protoss scout`" * (cue is Cue.SCOUT)
                raise node.error(f"{name!r} takes no count and no place{hint}")
            return Step(supply, cue, 0, None)
        what = buyable(name, node)
        total = self._totals[type(what), what] = self._read_total(what, parts, node)
        place = self._read_place(what, total, parts, node) if parts["place"] else None
        return Step(supply, what, total, place)

    def _read_supply(self, parts: re.Match[str], node: Node) -> int:
        if not parts["supply"]:
            return 0
        supply, name = int(parts["supply"]), parts["name"]
        if supply > _MAX_SUPPLY:
            raise node.error(f"supply goes up to {_MAX_SUPPLY}, not {supply}")
        is_plain = not parts["count"] and fold(name).upper() not in Cue.__members__
        may_be_count = is_plain and isinstance(buyable(name, node), UnitType) and is_plural(name)
        if supply < _STARTING_PROBES or (may_be_count and supply <= self._supply):
            raise node.error(
                f"a leading number is a supply; for {supply} of them write `{name} x{supply}`"
            )
        self._supply = max(supply - 1, self._supply)
        return supply

    def _read_total(self, what: Buyable, parts: re.Match[str], node: Node) -> int:
        name, before, count = parts["name"], self._totals[type(what), what], parts["count"]
        if count and not 1 <= int(count) <= _MAX_SUPPLY:
            raise node.error(f"a count is from 1 to {_MAX_SUPPLY}, not {count}")
        total = before + int(count or 1)
        if parts["level"]:
            total = int(parts["level"])
            if count or not isinstance(what, Upgrade):
                raise node.error("`+1` is the level of an upgrade, and takes no count")
            if total <= before:
                raise node.error(f"earlier steps already take {name!r} to level {before}")
        levels = upgrades.LEVELS[what] if isinstance(what, Upgrade) else 1
        if total > levels and not isinstance(what, UnitType):
            raise node.error(f"{name!r} has no level {total}")
        return total

    def _read_place(
        self, what: Buyable, total: int, parts: re.Match[str], node: Node
    ) -> Place | None:
        name = parts["name"]
        if not (isinstance(what, UnitType) and units.IS_BUILDING[what]):
            raise node.error(f"{name!r} is not a building, so it takes no place")
        place = Node(parts["place"], node.source, node.line).choice("place", self._places)
        if what not in (UnitType.NEXUS, UnitType.ASSIMILATOR):
            return self._places[place]
        if (total, place) not in ((1, "main"), (2, "natural")):  # where these go anyway
            raise node.error(f"{name!r} takes no place: it goes to the best free site")
        return None
