"""Finds and reads scene files. docs/drills.md describes them."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, get_type_hints

from bot.agent import check_settings
from bot.api import Bot
from bot.arena import own_maps
from bot.arena.scenes import MAX_PIECES
from bot.lab.scenes import cues, words
from bot.lab.scenes.groups import read_groups
from bot.lab.scenes.measures import MEASURES, NEED_A_PLACE
from bot.lab.scenes.scene import (
    ARENA,
    BOTH_BOSSES,
    OPENBW,
    SCRIPT,
    UNIT_BOSS,
    Deposit,
    Group,
    Measure,
    Scene,
    Side,
)
from bot.lab.scenes.words import Places, entries, listed
from bot.matches.installation import entries as files_in
from bot.rules import TILE_PX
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
SCENE_ENDINGS = (".yaml", ".yml")
_MAX_DEPOSIT = 50_000
_RACES = ("protoss", "terran", "zerg")
_ARRIVED_PX = 5 * TILE_PX
_KEYS = (
    *("version", "about", "terrain", "engines", "frames", "runs", "jitter", "until_gone"),
    *("theirs", "in_charge", "stance", "settings", "skill", "without", "fires", "measure"),
    *("resources", "from_game"),
)
_SIDE_KEYS = ("units", "orders", "research", "minerals", "gas", "start")


def drill_names(race: str | None = None) -> list[str]:
    """Such as `protoss/kite`: those of one race, or of all."""
    folders = [race] if race else _RACES
    return [f"{f}/{path.stem}" for f in folders for path in sorted(DRILLS.glob(f"{f}/*.yaml"))]


def read_scenes(text: str, race: str | None = None, bot: type[Bot] | None = None) -> list[Scene]:
    """The one scene that `read_scene` gives, or all those in a folder."""
    if _shipped(text, race) or not os.path.isdir(text):  # noqa: PTH112
        return [read_scene(text, race, bot)]
    paths = [path for name, path in files_in(Path(text)).items() if name.endswith(SCENE_ENDINGS)]
    if not paths:
        raise InputError(f"{text}: holds no scene (.yaml)")
    return [parse_scene(documents.read(path), path, bot) for path in paths]


def read_scene(
    name_or_path: str | Path, race: str | None = None, bot: type[Bot] | None = None
) -> Scene:
    """A file, or a shipped drill. Of two races' drills with one name, it is that of `race`."""
    path = _shipped(name_or_path, race) or Path(name_or_path)
    if not path.suffix:
        names = [name.partition("/")[2] for name in drill_names()]
        raise InputError(unknown_name("drill", str(name_or_path), names))
    return parse_scene(documents.read(path), path, bot)


def names_scenes(text: str) -> bool:
    """Whether this is a drill, a scene's file or a folder of them, rather than a player."""
    if os.path.isdir(text):  # noqa: PTH112
        return "bot.json" not in files_in(Path(text))
    if text.lower().endswith(SCENE_ENDINGS):
        return "ours" in documents.read(Path(text)).mapping()
    return bool(_shipped(text, None))


def _shipped(name: str | Path, race: str | None) -> Path | None:
    known = drill_names()
    wanted = [fold(name), *(f"{folder}/{fold(name)}" for folder in (race, *_RACES))]
    return next((DRILLS / f"{one}.yaml" for one in wanted if one in known), None)


def parse_scene(root: Node, path: Path, bot: type[Bot] | None = None) -> Scene:
    root.check_version(VERSION)
    given = entries(root, ["ours"], _KEYS)
    jitter_px = words.distance_px(given["jitter"]) if "jitter" in given else TILE_PX
    blank, places = replace(root, value=""), Places()
    ours = given["ours"].mapping(_SIDE_KEYS)
    theirs = given.get("theirs", blank).mapping([*_SIDE_KEYS, "played_by"])
    player = theirs.get("played_by", replace(root, value=SCRIPT))
    played_by = player.choice("player", (SCRIPT, UNIT_BOSS, BOTH_BOSSES))
    if played_by == BOTH_BOSSES and listed(theirs, "orders"):
        raise theirs["orders"].error("with both bosses playing it, their side takes no `orders`")
    our_groups, their_groups = (read_groups(side, places, jitter_px) for side in (ours, theirs))
    if not our_groups:
        raise given["ours"].error("our side needs `units`")
    if sum(group.count for group in (*our_groups, *their_groups)) > MAX_PIECES:
        raise root.error(f"a scene may have at most {MAX_PIECES} units")
    their_side = _side(
        theirs, their_groups, places, cues.script if played_by == SCRIPT else cues.squad_order
    )
    sides = (
        _side(ours, our_groups, places, cues.squad_order),
        replace(their_side, played_by=played_by),
    )
    terrain = _terrain(given.get("terrain", replace(root, value="open")), path.parent)
    scene = Scene(path.stem, path, terrain, sides, **_conduct(given, places), **_test(given, bot))
    if "tactics" in scene.in_charge and sides[0].cues:
        raise ours["orders"].error("with tactics in charge, our side takes no `orders`")
    if "measure" in given:
        scene = replace(scene, measure=_measure(given["measure"], places))
    return scene


def _terrain(node: Node, folder: Path) -> str:
    if Path(node.text()).suffix:
        for path in (folder / node.text(), DRILLS / node.text()):
            if os.path.isfile(path):  # noqa: PTH113, as a Path raises on a name that is too long
                return str(path)
        raise node.error(f"{folder / node.text()}: no such map")
    small = {path.stem: str(path) for path in TERRAINS.glob("*.yaml")}
    name = node.choice("terrain", [*small, *own_maps()])
    return small.get(name, name)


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
    if "from_game" in given:
        values["from_game"] = True
        if score := given["from_game"].mapping(["recording", "frame", "score"]).get("score"):
            values["real_score"] = score.number(-float("inf"))
    values["deposits"] = tuple(_deposit(node, places) for node in listed(given, "resources"))
    return values


def _deposit(node: Node, places: Places) -> Deposit:
    given = entries(node, ["at", "amount"], ["within"])
    within_px = words.distance_px(given["within"]) if "within" in given else 0
    return Deposit(
        places.point_px(given["at"]), given["amount"].integer(0, _MAX_DEPOSIT), within_px
    )


def _action(node: Node, bot: type[Bot] | None) -> str:
    """The bot is the judge of which actions it has."""
    try:
        check_settings(load_settings(None, [f"micro.disabled={node.text()}"]), bot)
    except InputError as error:
        raise node.error(str(error).removeprefix("micro.disabled: ")) from None
    return fold(node.text())


def _test(given: dict[str, Node], bot: type[Bot] | None) -> dict[str, Any]:
    """What the drill is about, and what it compares."""
    skill = tuple(_action(item, bot) for item in listed(given, "skill"))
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
