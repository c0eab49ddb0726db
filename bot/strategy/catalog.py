"""The strategy catalog: YAML files that a player can read. `docs/strategies.md` has the format."""

import enum
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bot.economy import LANDMARKS, Buyable, Place, Rule
from bot.rules import Race, Tech, UnitType, Upgrade, units, upgrades
from bot.runtime import documents
from bot.runtime.documents import Node, fold
from bot.runtime.errors import InputError, unknown_name
from bot.runtime.folders import CONFIG
from bot.strategy.names import buyable
from bot.world import Sign
from bot.world.query import IS_SOLDIER

VERSION = 1
MAX_STEPS = 200
PLACES = "places"
"""The name of the document that holds the places which every strategy may use."""
_KEYS = "version about against prior opening later then army keep attack boldness switch places"
_RACES = {"zerg": Race.ZERG, "terran": Race.TERRAN, "protoss": Race.PROTOSS, "random": Race.UNKNOWN}
_STEP = re.compile(r"(?:(\d{1,9})\s+)?([^@]+?)(?:\s+[x*]\s?(\d{1,9}))?\s*(?:@\s*(.+))?", re.I)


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


@dataclass(frozen=True)
class Strategy:
    name: str
    against: frozenset[Race] = frozenset()
    prior: float = 0.5
    opening: tuple[Step, ...] = ()
    later: tuple[Step, ...] = ()
    then: str | None = None
    army: dict[UnitType, float] = field(default_factory=dict)
    keep: dict[UnitType, int] = field(default_factory=dict)
    attack: dict[UnitType, int] = field(default_factory=dict)
    boldness: float = 1.0
    switch: dict[Sign, str] = field(default_factory=dict)


def read_documents(user_folder: str) -> dict[str, Node]:
    """The shipped strategies and the user's, which replace any of the same name."""
    found = {PLACES: documents.read(CONFIG / "places.yaml")}
    for folder in [
        CONFIG / "strategies",
        *([Path(user_folder).expanduser()] if user_folder else []),
    ]:
        if not folder.is_dir():
            raise InputError(f"strategy.folder: {folder} is not a folder")
        here: dict[str, Path] = {}
        for path in sorted(folder.iterdir()):
            if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith("."):
                if (other := here.setdefault(fold(path.stem), path)) != path:
                    raise InputError(f"{path} and {other} name the same strategy")
                found[fold(path.stem)] = documents.read(path)
    return found


class Catalog:
    def __init__(self, docs: dict[str, Node]) -> None:
        for doc in docs.values():
            doc.check_version(VERSION)
        self.places = _places(docs[PLACES].mapping(["version", PLACES]).get(PLACES))
        self._names = [name for name in docs if name != PLACES]
        self.strategies = {name: self._strategy(name, docs[name]) for name in self._names}
        for name in self._names:
            self._refuse_loop(name, docs[name])

    def named(self, name: str) -> Strategy:
        if fold(name) not in self.strategies:
            raise InputError(f"strategy.opening: {unknown_name('strategy', name, self._names)}")
        return self.strategies[fold(name)]

    def openings_against(self, race: Race) -> list[Strategy]:
        race = race if race <= Race.PROTOSS else Race.UNKNOWN
        return [strategy for strategy in self.strategies.values() if race in strategy.against]

    def _refuse_loop(self, name: str, doc: Node) -> None:
        chain = [name]
        while following := self.strategies[chain[-1]].then:
            if following in chain:
                raise doc.error(f"`then` goes round in a loop: {', '.join([*chain, following])}")
            chain.append(following)

    def _strategy(self, name: str, doc: Node) -> Strategy:
        absent = Node("", doc.source)
        entries = dict.fromkeys(_KEYS.split(), absent) | doc.mapping(_KEYS.split())
        places = self.places | _places(entries[PLACES])
        totals: Counter[tuple[type, int]] = Counter(
            {(UnitType, UnitType.NEXUS): 1, (UnitType, UnitType.PROBE): 4}
        )
        opening, later = (_steps(entries[key], places, totals) for key in ("opening", "later"))
        then, prior, boldness = entries["then"], entries["prior"], entries["boldness"]
        return Strategy(
            name=name,
            against=frozenset(_RACES[n.choice("race", _RACES)] for n in entries["against"].items()),
            prior=prior.number(0, 1) if prior.value else Strategy.prior,
            opening=opening,
            later=later,
            then=then.choice("strategy", self._names) if then.value else None,
            army={kind: n.number(0, 1000) for kind, n in _soldiers(entries["army"])},
            keep={kind: n.integer(0, 200) for kind, n in _soldiers(entries["keep"])},
            attack={kind: n.integer(0, 200) for kind, n in _soldiers(entries["attack"])},
            boldness=boldness.number(0.1, 10) if boldness.value else Strategy.boldness,
            switch={
                Node(sign, n.source, n.line).member("sign", Sign): n.choice("strategy", self._names)
                for sign, n in entries["switch"].mapping().items()
            },
        )


def _soldiers(node: Node) -> list[tuple[UnitType, Node]]:
    found: dict[UnitType, Node] = {}
    for name, value in node.mapping().items():
        kind = buyable(name, value)
        if not (isinstance(kind, UnitType) and IS_SOLDIER[kind]):
            raise value.error(f"{name!r} is not an army unit")
        if kind in found:
            raise value.error(f"{name!r} is also given on line {found[kind].line}")
        found[kind] = value
    return list(found.items())


def _steps(
    node: Node, places: dict[str, Place], totals: Counter[tuple[type, int]]
) -> tuple[Step, ...]:
    if len(node.items()) > MAX_STEPS:
        raise node.error(f"more than the limit of {MAX_STEPS} steps")
    return tuple(_step(item, places, totals) for item in node.items())


def _step(node: Node, places: dict[str, Place], totals: Counter[tuple[type, int]]) -> Step:
    match = _STEP.fullmatch(node.text()[:200])
    if not match:
        raise node.error("expected a step such as `14 pylon @ ramp` or `zealot x2`")
    supply, name, count, place = int(match[1] or 0), match[2], int(match[3] or 1), match[4]
    if supply > 200 or not 1 <= count <= 200:
        raise node.error("supply and counts go up to 200, and a count starts at 1")
    if match[1] and supply < 4:
        raise node.error(
            f"a leading number is a supply; for {supply} of them write `{name} x{supply}`"
        )
    if fold(name).upper() in Cue.__members__:
        return Step(supply, Cue[fold(name).upper()], 0, None)
    what = buyable(name, node)
    totals[type(what), what] += count
    total = totals[type(what), what]
    if total > (
        1 if isinstance(what, Tech) else upgrades.LEVELS[what] if isinstance(what, Upgrade) else 400
    ):
        raise node.error(f"{name!r} has no level {total}")
    if place is None:
        return Step(supply, what, total, None)
    if not (isinstance(what, UnitType) and units.IS_BUILDING[what]):
        raise node.error(f"{name!r} is not a building, so it takes no place")
    return Step(
        supply, what, total, places[Node(place, node.source, node.line).choice("place", places)]
    )


def _places(node: Node | None) -> dict[str, Place]:
    places = {}
    for name, spec in node.mapping().items() if node else ():
        entries = dict(spec.mapping(["in", "within", "beyond", "near", "far", "walls"]))
        walls = entries.pop("walls").boolean() if "walls" in entries else False
        rules = (
            [Rule("in", entries.pop("in").choice("landmark", LANDMARKS))] if "in" in entries else []
        )
        for kind, amounts in entries.items():
            rules += [
                Rule(kind, mark, n.number()) for mark, n in amounts.mapping(LANDMARKS).items()
            ]
        places[name] = Place(name, tuple(rules), walls)
    return places
