"""The strategy catalog: YAML files that a player can read. `docs/strategies.md` has the format."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from bot.economy import LANDMARKS, Place, Rule
from bot.rules import Race, UnitType
from bot.runtime import documents
from bot.runtime.documents import Node, fold
from bot.runtime.errors import InputError, unknown_name
from bot.runtime.folders import CONFIG
from bot.strategy.names import buyable
from bot.strategy.steps import Cue, Step, StepReader
from bot.world import Sign
from bot.world.query import IS_SOLDIER

__all__ = ["Catalog", "Cue", "Step", "Strategy", "read_documents"]

VERSION = 1
PLACES = "places"
"""The name of the document that holds the places which every strategy may use."""
_KEYS = "version about against prior opening later then army keep attack boldness switch places"
_RACES = {"zerg": Race.ZERG, "terran": Race.TERRAN, "protoss": Race.PROTOSS, "random": Race.UNKNOWN}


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
    places = documents.read(CONFIG / "places.yaml")
    found = _read_folder(CONFIG / "strategies")
    if user_folder:
        found |= _read_folder(Path(user_folder).expanduser())
    if own := found.pop(PLACES, None):  # the plans need the shipped places, so these only add
        own.check_version(VERSION)
        merged = replace(own, value=_place_entries(places) | _place_entries(own))
        places = replace(own, value={PLACES: merged})
    return {PLACES: places, **found}


def _read_folder(folder: Path) -> dict[str, Node]:
    try:
        files = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"strategy.folder: {folder}: {error.strerror}") from None
    paths: dict[str, Path] = {}
    for path in files:
        if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith("."):
            if fold(path.stem) == "auto":
                raise InputError(f"{path}: `auto` means no strategy in particular; rename the file")
            if (other := paths.setdefault(fold(path.stem), path)) != path:
                raise InputError(f"{path} and {other} name the same strategy")
    docs = {name: documents.read(path) for name, path in paths.items()}
    for doc in docs.values():
        if not doc.value:
            raise doc.error("the file is empty")
    return docs


class Catalog:
    def __init__(self, docs: dict[str, Node]) -> None:
        for doc in docs.values():
            doc.check_version(VERSION)
        self.places = _places(_place_entries(docs[PLACES]))
        self._names = [name for name in docs if name != PLACES]
        self.strategies = {name: self._strategy(name, docs[name]) for name in self._names}
        for name in self._names:
            self._refuse_loop(name, docs[name])

    def named(self, name: str) -> Strategy:
        if fold(name) not in self.strategies:
            raise InputError(f"strategy.opening: {unknown_name('strategy', name, self._names)}")
        return self.strategies[fold(name)]

    def openings_against(self, race: Race) -> list[Strategy]:
        """If a user's files have left this race without an opening, any will do."""
        race = race if race <= Race.PROTOSS else Race.UNKNOWN
        everything = list(self.strategies.values())
        meant = [strategy for strategy in everything if race in strategy.against]
        return meant or [strategy for strategy in everything if strategy.opening] or everything

    def _refuse_loop(self, name: str, doc: Node) -> None:
        chain = [name]
        while following := self.strategies[chain[-1]].then:
            if following in chain:
                raise doc.error(f"`then` goes round in a loop: {', '.join([*chain, following])}")
            chain.append(following)

    def _strategy(self, name: str, doc: Node) -> Strategy:
        absent = Node("", doc.source)
        entries = dict.fromkeys(_KEYS.split(), absent) | doc.mapping(_KEYS.split())
        reader = StepReader(self.places | _places(entries[PLACES].mapping()))
        opening, later = reader.read(entries["opening"]), reader.read(entries["later"])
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


def _place_entries(doc: Node) -> dict[str, Node]:
    entries = doc.mapping(["version", PLACES])
    return entries[PLACES].mapping() if PLACES in entries else {}


def _places(specs: dict[str, Node]) -> dict[str, Place]:
    places = {}
    for name, spec in specs.items():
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
