"""Reads the `units` of a side."""

from dataclasses import replace
from typing import Any

from bot.arena.scenes import MAX_PIECES
from bot.lab.scenes import words
from bot.lab.scenes.scene import Group
from bot.lab.scenes.words import Places, entries
from bot.rules import UnitType, units
from bot.runtime.documents import Node

MAX_AMMO = {UnitType.NUCLEAR_SILO: 1, UnitType.REAVER: 10, UnitType.CARRIER: 8}
_KEYS = (
    *("type", "count", "columns", "spacing", "jitter"),
    *("hp", "shields", "energy", "ammo", "state", "inside"),
)


def read_groups(side: dict[str, Node], places: Places, jitter_px: int) -> tuple[Group, ...]:
    """A group that lists `each` of its units becomes several of one name."""
    read: list[tuple[Group, Node]] = []
    for name, node in side["units"].mapping().items() if "units" in side else ():
        if name in places.named:
            raise node.error(f"both sides have a group named {name!r}")
        members = [(_group(name, one, places, jitter_px), one) for one in _members(node)]
        xs, ys = zip(*(group.center_px for group, _ in members), strict=True)
        places.named[name] = sum(xs) // len(xs), sum(ys) // len(ys)
        read += members
    carriers = [group.name for group, _ in read if units.SPACE_GIVEN[group.type]]
    return tuple(
        replace(group, inside=inside.choice("transport", carriers))
        if (inside := node.mapping().get("inside"))
        else group
        for group, node in read
    )


def _members(node: Node) -> list[Node]:
    shared = dict(node.mapping([*_KEYS, "at", "each"]))
    if not (each := shared.pop("each", None)):
        return [node]
    if not 0 < len(each.items()) <= MAX_PIECES:
        raise each.error(f"`each` lists from 1 to {MAX_PIECES} units")
    return [replace(item, value=shared | item.mapping()) for item in each.items()]


def _group(name: str, node: Node, places: Places, jitter_px: int) -> Group:
    given = entries(node, ["at"], _KEYS)
    if "type" in given:
        kind = words.unit_type(given["type"])
    else:
        singular = name if name in words.UNIT_TYPES else name.removesuffix("s")
        kind = words.unit_type(replace(node, value=singular))
    values: dict[str, Any] = {"jitter_px": 0 if units.IS_BUILDING[kind] else jitter_px}
    for key, low, high in (
        ("count", 1, MAX_PIECES),
        ("columns", 1, MAX_PIECES),
        ("hp", 1, units.MAX_HP[kind]),
        ("shields", 0, units.MAX_SHIELDS[kind]),
        ("energy", 0, units.MAX_ENERGY[kind] and 250),
        ("ammo", 0, MAX_AMMO.get(kind, 0)),
    ):
        if key in given:
            values[key] = given[key].integer(low, high)
    for key in {"spacing", "jitter"} & given.keys():
        values[f"{key}_px"] = words.distance_px(given[key])
    if "state" in given:
        state = values["state"] = given["state"].choice("state", ["burrowed", "cloaked"])
        if not (units.CAN_BURROW if state == "burrowed" else units.CAN_CLOAK)[kind]:
            raise given["state"].error(f"a {kind.name.lower()} cannot be made {state}")
    return Group(name, kind, places.point_px(given["at"]), **values)
