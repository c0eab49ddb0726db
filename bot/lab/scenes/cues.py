"""Reads the `orders` of both sides."""

import re
from collections.abc import Sequence
from dataclasses import MISSING, fields
from typing import Any, get_type_hints

from bot import orders
from bot.lab.scenes import words
from bot.lab.scenes.scene import Cue, Group
from bot.lab.scenes.words import Places, entries, listed
from bot.matches.scripted.scripts import NEEDS_A_PLACE, SCRIPTS
from bot.rules import Tech, UnitType, units
from bot.runtime.documents import Node

SQUAD_ORDERS: dict[str, type[orders.Order]] = {
    re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower(): kind
    for name, kind in vars(orders).items()
    if isinstance(kind, type) and issubclass(kind, orders.Order) and kind is not orders.Order
}
_DIRECTED = ("goal_px", "route", "unit_ids")
"""The fields of an order that the director fills in."""
_COMMON = ("who", "frame", "targets")


def squad_order(node: Node, groups: Sequence[Group], places: Places) -> Cue:
    """Its keys are the fields of a class in `bot.orders`, without `_px`."""
    do = _verb(node).choice("order", SQUAD_ORDERS)
    own = {
        field.name.removesuffix("_px"): field
        for field in fields(SQUAD_ORDERS[do])
        if field.name not in _DIRECTED
    }
    required = [key for key, field in own.items() if field.default is MISSING]
    given = entries(node, ["do", "to", *required], [*_COMMON, *own])
    hints, details = get_type_hints(SQUAD_ORDERS[do]), {}
    for key in own.keys() & given.keys():
        name = own[key].name
        is_distance = name.endswith("_px") and hints[name] in (int, float)
        details[name] = (
            words.distance_px(given[key]) if is_distance else places.value(hints[name], given[key])
        )
    return _cue(do, given, groups, places, details=details)


def script(node: Node, groups: Sequence[Group], places: Places) -> Cue:
    do = _verb(node).choice("script", SCRIPTS)
    required = ["to"] if do in NEEDS_A_PLACE else ["tech"] if do == "cast" else []
    required += ["type"] if do == "build" else []
    given = entries(node, ["do", *required], [*_COMMON, "to", "within"])
    tech = Tech.PSIONIC_STORM if do == "storm" else Tech.NONE
    if "tech" in given:
        spells = {**words.TECHS, "nuclear_strike": Tech.NUCLEAR_STRIKE}
        tech = spells[given["tech"].choice("ability", spells)]
    details = {"type": _building(given["type"])} if "type" in given else {}
    within_px = words.distance_px(given["within"]) if "within" in given else None
    return _cue(do, given, groups, places, tech=tech, within_px=within_px, details=details)


def _building(node: Node) -> UnitType:
    kind = words.unit_type(node)
    if not (units.IS_BUILDING[kind] and units.IS_WORKER[units.BUILDER[kind]]):
        raise node.error(f"a worker cannot build a {node.text()}")
    return kind


def _verb(node: Node) -> Node:
    if "do" not in node.mapping():
        raise node.error("`do` is missing")
    return node.mapping()["do"]


def _cue(
    do: str, given: dict[str, Node], groups: Sequence[Group], places: Places, **rest: Any
) -> Cue:
    names = [group.name for group in groups]
    movers = [group.name for group in groups if not units.IS_BUILDING[group.type]]
    return Cue(
        do,
        tuple(
            dict.fromkeys([item.choice("group", names) for item in listed(given, "who")] or movers)
        ),
        given["frame"].integer() if "frame" in given else 0,
        places.point_px(given["to"]) if "to" in given else None,
        tuple(map(words.unit_type, listed(given, "targets"))),
        **rest,
    )
