"""Reads a build as players write it: `14 pylon @ ramp`, `44 - 2 Gateways (in the main)`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.economy import Buyable, Place, Rule
from bot.rules import UnitType, Upgrade, units, upgrades
from bot.runtime.documents import Node, fold
from bot.strategy.playbook import Playbook
from bot.strategy.steps import BASES, Cue, Step
from bot.strategy.triggers import Head, read_head
from bot.world.query import IS_SOLDIER
from bot.world.stance import Goal, Intent

MAX_STEPS = 200
_MAX_CHARACTERS = 400
_MAX_COUNT = 200
_STARTING_WORKERS = 4
_MOST_BUILDINGS, _MOST_UNITS = 8, 12
"""The most that a bare number before a singular name is taken to count."""
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_PLACE_NICKNAMES = {
    "nat": "natural", "natural_expansion": "natural", "expansion": "natural", "expo": "natural",
    "choke": "front", "mineral_line": "minerals", "home": "main", "2nd": "natural",
    "second": "natural", "3rd": "third", "4th": "fourth", "5th": "fifth", "6th": "sixth",
}  # fmt: skip
_AT_A_BASE = Place("base", (Rule("within", "base", 14), Rule("near", "base", 1)))

_DASHES = re.compile("[\u2010-\u2015\u2212\u2192]")
_BULLET = re.compile(r"^(?:[-*\u2022\u00b7]\s*|\d+[.)]\s+)")
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?:^|\s)(?:#|//).*")
_SENDS_SCOUT = re.compile(r"\((?:then |send (?:a |the )?(?:\w+ to )?)?scout\b", re.IGNORECASE)
_AND = re.compile(r"\s*(?:[,;&]|\sand\s|\sthen\s|\s\+\s|\+(?!\d))\s*(?:and\s|then\s)?", re.I)
_COUNT = rf"\d+|{'|'.join(_NUMBERS)}"
_THING = re.compile(
    r"(?:(?:build|make|train|morph|research|upgrade|start|get|take|add)\s+)?"
    r"(?:(?:an?|another|the|your)\s+)?"
    rf"(?:(?P<ordinal>\d+(?:st|nd|rd|th)|{'|'.join(_ORDINALS)})\s+"
    rf"|(?P<count>{_COUNT})(?:\s?[x*\u00d7])?\s+(?:more\s+)?)?"
    r"(?:(?:\+|level\s)(?P<level>\d)\s*)?(?P<name>[^@]+?)(?:\s+(?:upgrade|research))?"
    r"(?:\s+(?:\+|level\s)(?P<late_level>\d))?(?:\s+[x*\u00d7]\s?(?P<times>\d+))?"
    r"(?:(?:\s*@\s*|\s+(?:at|in|on)\s+)(?:(?:the|your|our)\s+)?(?P<place>.+))?",
    re.IGNORECASE,
)
_SCOUT = re.compile(r"(?:send_)?(?:an?_)?(?:(\w+?)_(?:to_)?)?scout(?:_with_(?:\w+_)?(\w+))?")
_SWITCH = re.compile(r"(cut|stop|pause|resume|restart)_(?:making_|mining_)?(\w+?)(?:_production)?")
_INTENT = re.compile(
    rf"(?:(?P<before>.+?)\s+)??(?P<goal>{'|'.join(goal.value for goal in Goal)})"
    r"(?:\s+now)?(?:(?:\s*:\s*|\s+with\s+|\s+)(?P<after>.+))?",
    re.IGNORECASE,
)


class StepReader:
    """Reads one file's lists of steps, in order."""

    def __init__(self, playbook: Playbook, places: dict[str, Place]) -> None:
        self._playbook, self._names, self._places = playbook, playbook.names, places
        self._supply = _STARTING_WORKERS
        types = playbook.types
        self._totals: Counter[tuple[type, int]] = Counter(
            {
                (UnitType, types.depot): 1,
                (UnitType, types.worker): _STARTING_WORKERS,
                (UnitType, types.supply): int(not units.IS_BUILDING[types.supply]),
            }
        )
        self._bases = 1
        self._latest: dict[tuple[type, int], int] = {}

    def read(self, node: Node) -> tuple[Step, ...]:
        """A list of steps, or a block of text with one a line."""
        steps: list[Step] = []
        for line, is_pasted in _lines(node):
            steps += self._line(line, is_pasted)
            if len(steps) > MAX_STEPS:
                raise node.error(f"more than the limit of {MAX_STEPS} steps")
        return tuple(steps)

    def _line(self, node: Node, is_pasted: bool) -> Iterator[Step]:
        if not isinstance(node.value, str) or len(node.value) > _MAX_CHARACTERS:
            raise node.error("expected a step such as `14 pylon @ ramp` or `zealot x2`")
        written = " ".join(unicodedata.normalize("NFKC", node.value).split())
        written = _BULLET.sub("", _DASHES.sub("-", written))
        text = " ".join(_REMARK.sub(" ", _REMARK.sub(" ", written)).split()).rstrip(".")
        if not text:
            return
        head = self._settle_count(read_head(text, node, self._names, self._first_of), node)
        # In a list, a bare `34 attack` has always been the weapons upgrade.
        is_listed = not is_pasted and head.trigger is None and text == written
        if is_listed and fold(head.rest) == "attack" and self._names.find("attack") is not None:
            head = head._replace(rest="attack upgrade")
            written += " (the upgrade; `attack now` sends the army)"
        parts = [head.rest] if self._intent(head.rest, node) else _AND.split(head.rest)
        for part in filter(None, parts):
            yield replace(
                self._step(part, node),
                supply=head.supply,
                trigger=head.trigger,
                scouts=bool(_SENDS_SCOUT.search(written)),
                text=written if len(parts) == 1 else text.removesuffix(head.rest) + part,
            )

    def _first_of(self, what: Buyable) -> int:
        return self._latest.get((type(what), what), 1)

    def _settle_count(self, head: Head, node: Node) -> Head:
        """`12 gate` waits for supply, but after `20 pylon`, `4 gate` is four gateways."""
        number, before = head.supply, self._supply
        parts = _THING.fullmatch(_AND.split(head.rest)[0]) if head.may_be_count else None
        if parts and not (parts["count"] or parts["times"] or parts["ordinal"]):
            name = parts["name"]
            what = None if self._cue(name) else self._names.find(name)
            if isinstance(what, UnitType):
                is_building = units.IS_BUILDING[what]
                if self._names.is_plural(name) and number < before:
                    if is_building and number > _MOST_BUILDINGS:
                        raise node.error(
                            f"write `{number} - {name}` for a supply, "
                            f"or `{name} x{number}` for a count"
                        )
                    return Head(0, False, None, f"{number} {head.rest}")
                if (
                    number < _STARTING_WORKERS
                    or number <= min(_MOST_BUILDINGS, before - 3)
                    or (number <= min(_MOST_UNITS, before // 2) and not is_building)
                ):
                    return Head(0, False, None, f"{number} {head.rest}")
        if 0 < number < _STARTING_WORKERS:
            raise node.error(f"a leading number is a supply, which starts at {_STARTING_WORKERS}")
        self._supply = number or before
        return head

    def _step(self, text: str, node: Node) -> Step:
        if what := self._cue(text) or self._intent(text, node):
            return Step(0, what)
        parts = _THING.fullmatch(text)
        if not parts:
            raise node.error("expected a step such as `14 pylon @ ramp` or `zealot x2`")
        name = parts["name"]
        if cue := self._cue(name):
            hint = "; the flyer is `protoss scout`" * (cue is Cue.SCOUT)
            raise node.error(f"{name!r} takes no count and no place{hint}")
        if self._names.find(name) is None:
            if (base := _base_named(name)) is not None and not parts["place"]:
                return self._expansion(base, max(self._bases + 1, base + 1))
            if re.search(r"\s\d+(/\d+)?\s+(- )?\w", name):
                raise node.error("one step a line, please; a pasted block starts with `opening: |`")
        return self._purchase(self._names.read(name, node), parts, node)

    def _cue(self, text: str) -> Cue | None:
        types = self._playbook.types
        if parts := _SCOUT.fullmatch(fold(text)):
            who = parts[1] or parts[2]
            if who is None or self._names.find(who) in (types.worker, types.supply):
                return Cue.SCOUT
        if parts := _SWITCH.fullmatch(fold(text)):
            what = self._names.find(parts[2])
            topic = "WORKERS" if what is types.worker else "GAS" if what is types.refinery else ""
            topic = "ARMY" if parts[2] in ("army", "unit", "units") else topic
            verb = "RESUME" if parts[1].startswith("re") else "CUT"
            return Cue.__members__.get(f"{verb}_{topic}")
        return None

    def _intent(self, text: str, node: Node) -> Intent | None:
        """`drop`, `reaver drop`, `harass with 2 dark templar`. `+1 attack` is an upgrade."""
        parts = _INTENT.fullmatch(text)
        if not parts or (parts["before"] and _AND.search(parts["before"])):
            return None
        goal, thing = Goal(parts["goal"].lower()), _THING.fullmatch(text)
        is_bare = text.lower() == goal.value
        if thing and not is_bare and self._names.find(thing["name"]) is not None:
            return None
        who = _AND.split(parts["after"] or parts["before"] or "")
        return Intent(goal, tuple(self._soldiers(part, node) for part in who if part))

    def _soldiers(self, text: str, node: Node) -> tuple[UnitType, int]:
        parts = _THING.fullmatch(text)
        kind = self._names.read(parts["name"] if parts else text, node)
        if not (parts and isinstance(kind, UnitType) and IS_SOLDIER[kind]) or parts["place"]:
            raise node.error(f"expected army units such as `2 reavers`, not {text!r}")
        return kind, _count(parts, node) or 0

    def _purchase(self, what: Buyable, parts: re.Match[str], node: Node) -> Step:
        name, key = parts["name"], (type(what), what)
        place, base = self._place(what, parts, node) if parts["place"] else (None, None)
        if what is self._playbook.types.depot and place is None:
            return self._expansion(base, _total(what, self._bases, parts, node))
        total = _total(what, self._totals[key], parts, node)
        levels = upgrades.LEVELS[what] if isinstance(what, Upgrade) else 1
        if total > levels and not isinstance(what, UnitType):
            raise node.error(f"{name!r} has no level {total}")
        self._latest[key] = self._totals[key] + 1 if isinstance(what, UnitType) else total
        self._totals[key] = total
        return Step(0, what, total, place, base)

    def _expansion(self, base: int | None, bases: int) -> Step:
        depot = self._playbook.types.depot
        self._latest[UnitType, depot] = self._totals[UnitType, depot] + 1
        self._totals[UnitType, depot] += bases - self._bases
        self._bases = bases
        return Step(0, depot, bases, base=base, expands=True)

    def _place(
        self, what: Buyable, parts: re.Match[str], node: Node
    ) -> tuple[Place | None, int | None]:
        name, types = parts["name"], self._playbook.types
        if not (isinstance(what, UnitType) and units.IS_BUILDING[what]):
            raise node.error(f"{name!r} is not a building, so it takes no place")
        where, base = fold(parts["place"]), _base_named(parts["place"])
        if where not in self._places:
            where = _PLACE_NICKNAMES.get(where, where) if base is None else BASES[base]
        where = replace(node, value=where).choice("place", [*self._places, *BASES])
        makes_army = any(producer.building is what for producer in self._playbook.producers)
        if what is types.refinery or (what is types.depot and (base or not makes_army)):
            if base is None or (what is types.depot and base == 0):
                raise node.error(
                    f"{name!r} takes no place but a base, such as `natural` or `third`"
                )
            return None, base
        return (self._places[where], None) if where in self._places else (_AT_A_BASE, base)


def _lines(node: Node) -> Iterator[tuple[Node, bool]]:
    """Each with whether it is part of a block, whose text starts on the line after its key."""
    for item in node.items():
        if isinstance(item.value, str) and "\n" in item.value:
            for offset, text in enumerate(item.value.split("\n"), 1):
                yield Node(text, item.source, item.line and item.line + offset), True
        else:
            yield item, False


def _base_named(text: str) -> int | None:
    word = re.sub(r"(?<=.)_(base|expansion)$", "", fold(text))
    word = _PLACE_NICKNAMES.get(word, word)
    return BASES.index(word) if word in BASES else None


def _count(parts: re.Match[str], node: Node) -> int | None:
    text = (parts["times"] or parts["count"] or "").lower()
    if not text:
        return None
    if parts["times"] and parts["count"]:
        raise node.error(f"{parts['name']!r} has two counts")
    count = _NUMBERS.index(text) + 1 if text in _NUMBERS else int(text)
    if not 1 <= count <= _MAX_COUNT:
        raise node.error(f"a count is from 1 to {_MAX_COUNT}, not {count}")
    return count


def _total(what: Buyable, before: int, parts: re.Match[str], node: Node) -> int:
    count, level = _count(parts, node), parts["level"] or parts["late_level"]
    if level:
        if count or not isinstance(what, Upgrade):
            raise node.error("`+1` is the level of an upgrade, and takes no count")
        if int(level) <= before:
            raise node.error(f"earlier steps already take {parts['name']!r} to level {before}")
        return int(level)
    if ordinal := (parts["ordinal"] or "").lower():
        nth = _ORDINALS.index(ordinal) + 1 if ordinal in _ORDINALS else int(ordinal[:-2])
        return max(before + 1, min(nth, _MAX_COUNT))
    return before + (count or (2 if isinstance(what, UnitType) and units.IS_PAIR[what] else 1))
