"""Reads the YAML files that people edit, and names the place of any mistake."""

import enum
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

import yaml

from bot.runtime.errors import InputError, unknown_name

MAX_BYTES = 256 * 1024
MAX_DEPTH = 12
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TYPOGRAPHIC_DASH = re.compile(r"^ *[\u2010-\u2015\u2212\u2022]")
_STRAYS = {
    re.compile(r"^ *\t"): "a tab in its indentation; use spaces",
    re.compile(r"(^ *-?|:)[\xa0\u2007\u202f]"): "a no-break space; type a plain one",
    _TYPOGRAPHIC_DASH: "a typographic dash or bullet; type a plain -",
    re.compile(r"^ *-[^\s-]"): "a dash with no space after it",
    re.compile(r"^ *- *$"): "a dash with nothing after it",
}
"""What looks right in an editor and means something else to YAML."""

E = TypeVar("E", bound=enum.Enum)


def fold(name: object) -> str:
    """A name without its letter case, and with `_` for any run of spaces or hyphens."""
    return re.sub(r"[\s_-]+", "_", str(name).strip().lower())


@dataclass(frozen=True)
class Node:
    """A value in a document, with its place. Scalars are text until asked for as something."""

    value: "str | list[Node] | dict[str, Node]"
    source: str
    line: int | None = None
    strays: tuple[tuple[int, str], ...] = field(default=(), compare=False, repr=False)
    """The document's suspect characters, by line. One beside a mistake is its likely cause."""

    def error(self, message: str) -> InputError:
        place = self.source if self.line is None else f"{self.source}, line {self.line}"
        for line, stray in self.strays if self.line else ():
            if abs(line - (self.line or 0)) <= 1:
                return InputError(f"{place}: {message} (line {line} has {stray})")
        return InputError(f"{place}: {message}")

    def mapping(self, keys: Iterable[str] | None = None) -> dict[str, "Node"]:
        """The entries by folded key, all of which must be among `keys`, if given."""
        if self.value == "":
            return {}
        if isinstance(self.value, list) and self.value and self.line:
            dash = f"a dash or [ makes a list at line {self.value[0].line}"
            raise self.error(f"expected `key: value` entries, but {dash}")
        if not isinstance(self.value, dict):
            raise self.error("expected `key: value` entries")
        valid = None if keys is None else list(keys)
        for key, node in self.value.items():
            if valid is not None and key not in valid:
                raise node.error(unknown_name("key", key, valid))
        return self.value

    def items(self) -> list["Node"]:
        """The items of a list. A single value counts as a list of one."""
        if isinstance(self.value, list):
            return self.value
        if isinstance(self.value, str) and _TYPOGRAPHIC_DASH.match(self.value):
            raise self.error(f"expected a list, not the text {self.value!r}")
        return [] if self.value == "" else [self]

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.error("expected a single value")
        return self.value.strip()

    def number(self, low: float = 0, high: float = math.inf) -> float:
        try:
            number = float(self.text())
        except ValueError:
            raise self.error(f"expected a number such as 2 or 0.5, not {self.value!r}") from None
        if not (math.isfinite(number) and low <= number <= high):
            bounds = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
            raise self.error(f"expected a number {bounds}, not {self.value!r}")
        return number

    def integer(self, low: float = 0, high: float = math.inf) -> int:
        number = self.number(low, high)
        if not number.is_integer():
            raise self.error(f"expected a whole number, not {self.value!r}")
        return int(number)

    def boolean(self) -> bool:
        if fold(self.text()) not in _TRUTH:
            raise self.error(f"expected true or false, not {self.value!r}")
        return _TRUTH[fold(self.text())]

    def choice(self, what: str, valid: Iterable[str]) -> str:
        names = list(valid)
        if fold(self.text()) not in names:
            raise self.error(unknown_name(what, self.text(), names))
        return fold(self.text())

    def member(self, what: str, kind: type[E]) -> E:
        return kind[self.choice(what, map(str.lower, kind.__members__)).upper()]

    def check_version(self, newest: int) -> None:
        """Refuse a document from a later release. One without a version is version 1."""
        node = self.mapping().get("version")
        if node and node.integer(1) > newest:
            raise node.error(f"version {node.text()} is newer than this release reads ({newest})")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read(path: Path) -> Node:
    return parse(read_bytes(path), str(path))


def parse(content: bytes | str, source: str) -> Node:
    if len(content) > MAX_BYTES:
        raise InputError(f"{source}: larger than the limit of {MAX_BYTES // 1024} KiB")
    lines = [_without_tabs(line) for line in _decoded(content, source).split("\n")]
    strays = tuple(
        (number, stray)
        for number, line in enumerate(lines, start=1)
        for pattern, stray in _STRAYS.items()
        if pattern.search(line)
    )
    blank, text = Node("", source, strays=strays), "\n".join(lines)
    try:
        _check_shape(text, source)
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise replace(blank, line=line).error(f"not valid YAML: {error.problem}") from None
    return _node(root, blank) if root else blank


def _decoded(content: bytes | str, source: str) -> str:
    try:
        return yaml.reader.Reader(content).buffer.removesuffix("\0")
    except yaml.reader.ReaderError as error:
        before = content[: error.position]
        line = 1 + (before.count("\n") if isinstance(before, str) else before.count(b"\n"))
        raise Node("", source, line).error("not UTF-8 text: save the file as UTF-8") from None


def _without_tabs(line: str) -> str:
    """PyYAML refuses a tab anywhere, but only one that indents an entry is ambiguous."""
    rest = line.lstrip(" \t")
    indent = line[: len(line) - len(rest)] if rest.strip()[:1] not in ("", "#") else ""
    return indent + line[len(indent) :].replace("\t", " ")


def from_plain(value: Any, source: str) -> Node:
    """A document from values that are already in memory, as from JSON."""
    if isinstance(value, dict):
        return Node({fold(key): from_plain(item, source) for key, item in value.items()}, source)
    if isinstance(value, list | tuple):
        return Node([from_plain(item, source) for item in value], source)
    return Node(str(value), source)


def to_plain(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: to_plain(item) for key, item in node.value.items()}
    return node.value if isinstance(node.value, str) else [to_plain(item) for item in node.value]


def _check_shape(content: str, source: str) -> None:
    depth = 0
    for event in yaml.parse(content, yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH or isinstance(event, yaml.AliasEvent):
            place = Node("", source, event.start_mark.line + 1 if event.start_mark else None)
            raise place.error(f"aliases (*name), and nesting deeper than {MAX_DEPTH}, are refused")


def _node(raw: yaml.Node, blank: Node) -> Node:
    line = raw.start_mark.line + 1
    if isinstance(raw, yaml.SequenceNode):
        return replace(blank, value=[_node(item, blank) for item in raw.value], line=line)
    if not isinstance(raw, yaml.MappingNode):
        return replace(blank, value=raw.value, line=line)
    entries: dict[str, Node] = {}
    for raw_key, raw_value in raw.value:
        key = _node(raw_key, blank)
        name = fold(key.text())
        if name in entries:
            raise key.error(f"{key.text()!r} is also given on line {entries[name].line}")
        entries[name] = replace(_node(raw_value, blank), line=key.line)
    return replace(blank, value=entries, line=line)
