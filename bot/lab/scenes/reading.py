"""Finds and reads scene files. docs/drills.md describes them."""

from dataclasses import replace
from pathlib import Path
from typing import Any, get_type_hints

from bot.arena import own_maps
from bot.arena.scenes import MAX_PIECES
from bot.lab.scenes import cues, words
from bot.lab.scenes.measures import MEASURES, NEED_A_PLACE
from bot.lab.scenes.scene import ARENA, OPENBW, Group, Measure, Scene, Side
from bot.lab.scenes.words import Places, entries, listed
from bot.micro import ACTIONS
from bot.rules import TILE_PX, UnitType, units
from bot.runtime import documents
from bot.runtime.documents import Node, fold
from bot.runtime.errors import InputError, unknown_name
from bot.runtime.folders import CONFIG
from bot.runtime.settings import load_settings
from bot.world import Stance

VERSION = 1
DRILLS = CONFIG / "drills"
TERRAINS = DRILLS / "terrain"
MAX_FRAMES, MAX_RUNS = 86_400, 1000
_MAX_RESOURCES = 1_000_000
_MAX_AMMO = {UnitType.NUCLEAR_SILO: 1, UnitType.REAVER: 10, UnitType.CARRIER: 8}
_ARRIVED_PX = 5 * TILE_PX
_SIDES = ("ours", "theirs")
_KEYS = (
    *("version", "about", "terrain", "engines", "frames", "runs", "jitter", "until_gone"),
    *("theirs", "in_charge", "stance", "settings", "skill", "without", "fires", "measure"),
)
_SIDE_KEYS = ("units", "orders", "research", "minerals", "gas", "start")
_GROUP_KEYS = (
    *("type", "count", "columns", "spacing", "jitter"),
    *("hp", "shields", "energy", "ammo", "state", "inside"),
)


def drill_names() -> list[str]:
    return sorted(path.stem for path in DRILLS.glob("*.yaml"))


def read_scene(name_or_path: str | Path) -> Scene:
    """One of `drill_names()`, or a file."""
    path, name = Path(name_or_path), fold(name_or_path)
    if name in drill_names():
        path = DRILLS / f"{name}.yaml"
    elif not path.suffix:
        raise InputError(unknown_name("drill", str(name_or_path), drill_names()))
    return parse_scene(documents.read(path), path)


def parse_scene(root: Node, path: Path) -> Scene:
    root.check_version(VERSION)
    given = entries(root, ["ours"], _KEYS)
    jitter_px = words.distance_px(given["jitter"]) if "jitter" in given else TILE_PX
    blank, places = replace(root, value=""), Places()
    ours, theirs = (given.get(key, blank).mapping(_SIDE_KEYS) for key in _SIDES)
    our_groups, their_groups = (_groups(side, places, jitter_px) for side in (ours, theirs))
    if not our_groups:
        raise given["ours"].error("our side needs `units`")
    if sum(group.count for group in (*our_groups, *their_groups)) > MAX_PIECES:
        raise root.error(f"a scene may have at most {MAX_PIECES} units")
    sides = (
        _side(ours, our_groups, places, cues.squad_order),
        _side(theirs, their_groups, places, cues.script),
    )
    terrain = _terrain(given.get("terrain", replace(root, value="open")), path.parent)
    scene = Scene(path.stem, path, terrain, sides, **_conduct(given, places), **_test(given))
    if "tactics" in scene.in_charge and sides[0].cues:
        raise ours["orders"].error("with tactics in charge, our side takes no `orders`")
    if "measure" in given:
        scene = replace(scene, measure=_measure(given["measure"], places))
    return scene


def _terrain(node: Node, folder: Path) -> str:
    if Path(node.text()).suffix:
        if not (folder / node.text()).is_file():
            raise node.error(f"{folder / node.text()}: no such map")
        return str(folder / node.text())
    small = {path.stem: str(path) for path in TERRAINS.glob("*.yaml")}
    name = node.choice("terrain", [*small, *own_maps()])
    return small.get(name, name)


def _groups(side: dict[str, Node], places: Places, jitter_px: int) -> tuple[Group, ...]:
    nodes = side["units"].mapping() if "units" in side else {}
    groups = {}
    for name, node in nodes.items():
        if name in places.named:
            raise node.error(f"both sides have a group named {name!r}")
        groups[name] = _group(name, node, places, jitter_px)
        places.named[name] = groups[name].center_px
    carriers = [name for name, group in groups.items() if units.SPACE_GIVEN[group.type]]
    for name, node in nodes.items():
        if inside := node.mapping().get("inside"):
            groups[name] = replace(groups[name], inside=inside.choice("transport", carriers))
    return tuple(groups.values())


def _group(name: str, node: Node, places: Places, jitter_px: int) -> Group:
    given = entries(node, ["at"], _GROUP_KEYS)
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
        ("ammo", 0, _MAX_AMMO.get(kind, 0)),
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


def _side(given: dict[str, Node], groups: tuple[Group, ...], places: Places, cue: Any) -> Side:
    minerals, gas = (
        given[key].integer(0, _MAX_RESOURCES) if key in given else 0 for key in ("minerals", "gas")
    )
    return Side(
        groups,
        tuple(cue(node, groups, places) for node in listed(given, "orders")),
        *words.research(listed(given, "research")),
        minerals,
        gas,
        places.point_px(given["start"]) if "start" in given else None,
    )


def _conduct(given: dict[str, Node], places: Places) -> dict[str, Any]:
    """How the runs are played."""
    values: dict[str, Any] = {}
    for key, most in (("frames", MAX_FRAMES), ("runs", MAX_RUNS)):
        if key in given:
            values[key] = given[key].integer(1, most)
    for key, what, valid in (
        ("engines", "engine", [OPENBW, ARENA]),
        ("in_charge", "layer", ["tactics", "economy"]),
        ("until_gone", "group", list(places.named)),
    ):
        if names := tuple(item.choice(what, valid) for item in listed(given, key)):
            values[key] = names
    if "stance" in given:
        hints = get_type_hints(Stance)
        names_by_key = {name.removesuffix("_px"): name for name in hints}
        values["stance"] = {
            names_by_key[key]: places.value(hints[names_by_key[key]], node)
            for key, node in given["stance"].mapping(names_by_key).items()
        }
    if "settings" in given:
        values["settings"] = _settings(given["settings"])
    return values


def _test(given: dict[str, Node]) -> dict[str, Any]:
    """What the drill is about, and what it compares."""
    actions = [action.__name__ for action in ACTIONS]
    skill = tuple(item.choice("action", actions) for item in listed(given, "skill"))
    fires = tuple(fold(item.text()) for item in listed(given, "fires"))
    values: dict[str, Any] = {"skill": skill, "fires": fires or skill}
    if "about" in given:
        values["about"] = given["about"].text()
    if without := given.get("without"):
        if isinstance(without.value, str):
            values["plain_without"] = bool(without.choice("baseline", ["attack_move"]))
        else:
            values["settings_without"] = _settings(without)
    return values


def _settings(node: Node) -> tuple[str, ...]:
    overrides = []
    for key, value in node.mapping().items():
        overrides.append(f"{key}={','.join(item.text() for item in value.items())}")
        try:
            load_settings(None, overrides[-1:])
        except InputError as error:
            raise value.error(str(error).removeprefix("--set ")) from None
    return tuple(overrides)


def _measure(node: Node, places: Places) -> Measure:
    if isinstance(node.value, str):
        node = replace(node, value={"kind": node})
    given = entries(node, ["kind"], ["of", "to", "within", "at_least"])
    kind = given["kind"].choice("measure", MEASURES)
    if kind in NEED_A_PLACE and "to" not in given:
        raise node.error(f"the measure {kind} needs a place: `to`")
    return Measure(
        kind,
        tuple(item.choice("group", places.named) for item in listed(given, "of")),
        places.point_px(given["to"]) if "to" in given else None,
        words.distance_px(given["within"]) if "within" in given else _ARRIVED_PX,
        given["at_least"].number(-float("inf")) if "at_least" in given else None,
    )
