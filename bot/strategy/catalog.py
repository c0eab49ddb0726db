"""The strategy catalog: YAML files that a player can read. `docs/strategies.md` has the format."""

from dataclasses import replace

from bot.assessment.signs import RUSHES, Sign
from bot.economy import LANDMARKS, Place, Rule
from bot.rules import Race, UnitType
from bot.rules.races import DEFAULT_RACE
from bot.runtime.compat import race_part
from bot.runtime.documents import Node, fold
from bot.runtime.errors import InputError, unknown_name
from bot.runtime.settings.strategy import StrategySettings
from bot.strategy.files import (
    PLACES,
    VERSION,
    place_entries,
    race_of,
    read_documents,
    read_user_folder,
)
from bot.strategy.playbook import Playbook
from bot.strategy.reading import StepReader
from bot.strategy.steps import Strategy
from bot.world.query import IS_SOLDIER

RUSH_SIGNS = tuple(
    sign.name.lower() for sign in Sign if sign in {*RUSHES, Sign.CANNON_RUSH, Sign.BUNKER_RUSH}
)
_KEYS = (
    "version", "about", "race", "against", "prior", "opening", "later", "then",
    "army", "keep", "attack", "boldness", "switch", PLACES,
)  # fmt: skip
_RACES = {"zerg": Race.ZERG, "terran": Race.TERRAN, "protoss": Race.PROTOSS, "random": Race.UNKNOWN}


class Catalog:
    """The strategies and places of one race, which without a playbook is Protoss."""

    def __init__(self, docs: dict[str, Node], playbook: Playbook | None = None) -> None:
        self._playbook: Playbook = playbook or race_part(DEFAULT_RACE, "strategy")
        for doc in docs.values():
            doc.check_version(VERSION)
        self.places = _places(place_entries(docs[PLACES]))
        self._names = [name for name in docs if name != PLACES]
        self.strategies = {name: self._strategy(name, docs[name]) for name in self._names}
        for name in self._names:
            self._refuse_loop(name, docs[name])

    def named(self, name: str) -> Strategy:
        """Raises `InputError` if there is none."""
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
        entries = dict.fromkeys(_KEYS, Node("", doc.source)) | doc.mapping(_KEYS)
        reader = StepReader(self._playbook, self.places | _places(entries[PLACES].mapping()))
        opening, later = reader.read(entries["opening"]), reader.read(entries["later"])
        then, prior, boldness = entries["then"], entries["prior"], entries["boldness"]
        return Strategy(
            name=name,
            against=frozenset(_RACES[n.choice("race", _RACES)] for n in _words(entries["against"])),
            prior=prior.number(0, 1) if prior.value else Strategy.prior,
            opening=opening,
            later=later,
            then=then.choice("strategy", self._names) if then.value else None,
            army={kind: n.number(0, 1000) for kind, n in self._soldiers(entries["army"])},
            keep={kind: n.integer(0, 200) for kind, n in self._soldiers(entries["keep"])},
            attack={kind: n.integer(0, 200) for kind, n in self._soldiers(entries["attack"])},
            boldness=boldness.number(0.1, 10) if boldness.value else Strategy.boldness,
            switch=self._switches(entries["switch"]),
        )

    def _switches(self, node: Node) -> dict[str, str]:
        """`rush` stands for each kind of rush that has no entry of its own."""
        signs = [*(sign.name.lower() for sign in Sign), *self._playbook.signs, "rush"]
        switches = {
            replace(n, value=sign).choice("sign", signs): n.choice("strategy", self._names)
            for sign, n in node.mapping().items()
        }
        if answer := switches.pop("rush", None):
            return dict.fromkeys(RUSH_SIGNS, answer) | switches
        return switches

    def _soldiers(self, node: Node) -> list[tuple[UnitType, Node]]:
        found: dict[UnitType, Node] = {}
        for name, value in node.mapping().items():
            kind = self._playbook.names.read(name, value)
            if not (isinstance(kind, UnitType) and IS_SOLDIER[kind]):
                raise value.error(f"{name!r} is not an army unit")
            if kind in found:
                raise value.error(f"{name!r} is also given on line {found[kind].line}")
            found[kind] = value
        return list(found.items())


def check_strategies(settings: StrategySettings, playbook: Playbook) -> None:
    """Raise `InputError` for a mistake in a race's files, or an opening that it does not have."""
    catalog = Catalog(read_documents(settings.folder, playbook.race), playbook)
    name = fold(settings.opening)
    if name == "auto" or name in catalog.strategies:
        return
    if name != PLACES and (doc := read_user_folder(settings.folder).get(name)):
        theirs, ours = race_of(doc).name.lower(), playbook.race.name.lower()
        raise doc.error(f"this strategy is for {theirs}, and we play {ours}; see its `race` key")
    catalog.named(settings.opening)


def _words(node: Node) -> list[Node]:
    """A list, which may be written without its brackets."""
    return [replace(n, value=word) for n in node.items() for word in n.text().split(",") if word]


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
