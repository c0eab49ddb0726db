"""One setting: how it is declared, and how its value is read."""

from dataclasses import field, fields
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin

from bot.runtime.documents import Node, fold

T = TypeVar("T")


def setting(default: T, meaning: str, low: float | None = None, high: float | None = None) -> T:
    """A field of a section. A number needs its range, which is also where `tune` looks."""
    return field(default=default, metadata={"meaning": meaning, "low": low, "high": high})


class Setting(NamedTuple):
    section: str
    key: str
    kind: Any
    """`int`, `float`, `bool`, `str`, a `Literal` of words, or `tuple[str, ...]`."""
    default: Any
    meaning: str
    low: float
    high: float

    @property
    def name(self) -> str:
        return f"{self.section}.{self.key}"

    @property
    def is_number(self) -> bool:
        return self.kind in (int, float)

    @property
    def choices(self) -> tuple[Any, ...]:
        """Every value that it can take, if they are few."""
        if self.kind is bool:
            return False, True
        return get_args(self.kind) if get_origin(self.kind) is Literal else ()

    def read(self, node: Node) -> Any:
        if self.is_number:
            return (node.integer if self.kind is int else node.number)(self.low, self.high)
        if self.kind is bool:
            return node.boolean()
        if self.choices:
            return node.choice("value", self.choices)
        if get_origin(self.kind) is tuple:
            words = (word for item in node.items() for word in item.text().strip("[]").split(","))
            return tuple(fold(word) for word in words if word.strip())
        return node.text()


def settings_of(section: str, kind: Any) -> list[Setting]:
    return [Setting(section, f.name, f.type, f.default, **f.metadata) for f in fields(kind)]
