"""The small values of a scene file: names, places and distances."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.bridge.reader import MAX_MAP_TILES
from bot.rules import TILE_PX, Point, Tech, UnitType, Upgrade, units, upgrades
from bot.runtime.documents import Node, fold
from bot.runtime.errors import unknown_name

_UNSTAGED = units.IS_SPELL | units.IS_HERO | units.IS_NEUTRAL | (units.MAX_HP == 0)
_PARTS = ("_turret", "unused_", "scarab", "interceptor", "nuclear_missile")
UNIT_TYPES = {
    kind.name.lower(): kind
    for kind in UnitType
    if kind < UnitType.NONE
    and not _UNSTAGED[kind]
    and (units.IS_BUILDING[kind] or not any(part in kind.name.lower() for part in _PARTS))
    and "UNUSED" not in kind.name
}
TECHS = {
    tech.name.lower(): tech
    for tech in Tech
    if tech <= Tech.LURKER_ASPECT and "UNUSED" not in tech.name
}
UPGRADES = {up.name.lower(): up for up in Upgrade if upgrades.LEVELS[up]}


def entries(node: Node, required: Iterable[str], optional: Iterable[str]) -> dict[str, Node]:
    found = node.mapping([*required, *optional])
    for key in required:
        if key not in found:
            raise node.error(f"`{key}` is missing")
    return found


def listed(fields: Mapping[str, Node], key: str) -> list[Node]:
    return fields[key].items() if key in fields else []


def unit_type(node: Node) -> UnitType:
    return UNIT_TYPES[node.choice("unit", UNIT_TYPES)]


def distance_px(node: Node) -> int:
    """Files give distances in tiles."""
    return round(node.number(0, MAX_MAP_TILES) * TILE_PX)


def research(nodes: list[Node]) -> tuple[tuple[Tech, ...], dict[Upgrade, int]]:
    """Names of abilities and upgrades. An upgrade's may be followed by its level."""
    techs, levels = [], {}
    for node in nodes:
        name, _, level = fold(node.text()).rpartition("_")
        if not level.isdecimal():
            name, level = fold(node.text()), "1"
        if name in TECHS:
            techs.append(TECHS[name])
        elif name in UPGRADES:
            most = int(upgrades.LEVELS[UPGRADES[name]])
            levels[UPGRADES[name]] = Node(level, node.source, node.line).integer(0, most)
        else:
            raise node.error(unknown_name("ability or upgrade", name, [*TECHS, *UPGRADES]))
    return tuple(techs), levels


@dataclass
class Places:
    """Reads a place: `[x, y]` in tiles, or the name of a group, for where it starts."""

    named: dict[str, Point] = field(default_factory=dict)

    def point_px(self, node: Node) -> Point:
        if isinstance(node.value, str) and self.named:
            return self.named[node.choice("group", self.named)]
        if len(node.items()) != 2:
            raise node.error("expected a place in tiles, such as [20, 12.5]")
        x, y = map(distance_px, node.items())
        return x, y

    def value(self, hint: Any, node: Node) -> Any:
        """A value of the type that a field of a squad order or of the stance has."""
        if hint is bool:
            return node.boolean()
        if hint in (int, float):
            return node.integer() if hint is int else node.number(-1000, 1000)
        if hint in (Point, Point | None):
            return self.point_px(node)
        if hint == tuple[Point, Point]:
            if len(node.items()) != 2:
                raise node.error("expected two places, such as [[20, 10], [20, 14]]")
            return tuple(map(self.point_px, node.items()))
        raise node.error("a scene cannot set this")
