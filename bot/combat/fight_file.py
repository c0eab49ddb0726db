"""Reads staged fights from JSON, and predicts them. docs/combat.md describes the format."""

import difflib
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.combat.fighters import FIGHTER, Army, Outcome
from bot.combat.simulator import Battle
from bot.rules import UnitType, units, upgrades
from bot.runtime.documents import fold
from bot.runtime.errors import InputError, unknown_name

VERSION = 1
FIGHT_FRAMES = 1440
MAX_BYTES = 32 * 1024 * 1024
MAX_UNITS = 1000  # a side
MAX_PX = 8192
MEDIC_ENERGY = 100

_COLUMNS = ("type", "x", "y", "hp", "shields", "carries", "inside")
_SIDE_KEYS = ("units", "upgrades", "race", "startvalue", "name", "about", "note", "comment")
_FIGHT_KEYS = ("id", "sides")
_FILE_KEYS = ("version", "fights")
_UNIT_TYPES = {fold(name): kind for kind, name in enumerate(units.BWAPI_NAME) if name}
_UPGRADES = {fold(name): kind for kind, name in enumerate(upgrades.BWAPI_NAME) if name}


class Fight(NamedTuple):
    id: int | str
    ours: Army
    theirs: Army


def read_fights(path: Path) -> list[Fight]:
    """The fights of a file that holds `{"fights": [...]}`, or just the list, or just one fight."""
    document = _load(path)
    if isinstance(document, dict):
        if document.get("version", VERSION) != VERSION:
            raise InputError(f"{path}: this release reads only version {VERSION}")
        _refuse_slips(document, _FILE_KEYS + _FIGHT_KEYS, str(path))
        document = [document] if "sides" in document else document.get("fights")
    if not isinstance(document, list):
        raise InputError(f'{path}: expected a list of "fights"')
    return [
        _fight(fight, place, f"{path}: fights[{place}]") for place, fight in enumerate(document)
    ]


def fractions(outcome: Outcome) -> list[float]:
    """The share of its starting value that each side has left."""
    pairs = zip(outcome.start, outcome.end, strict=True)
    return [round(end / start, 3) if start else 0.0 for start, end in pairs]


def predict(fight: Fight) -> dict[str, Any]:
    battle = Battle(fight.ours, fight.theirs)
    values, going = {}, True
    for key, frame in (("value96", 96), ("value192", 192), ("valueEnd", FIGHT_FRAMES)):
        going = going and battle.advance(frame - battle.frame)
        values[key] = fractions(battle.outcome())
    ours, theirs = values["valueEnd"]
    return {"id": fight.id, "winner": None if ours == theirs else int(theirs > ours), **values}


def _load(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MiB")
        return json.loads(content, object_pairs_hook=lambda pairs: _mapping(pairs, path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path}: not valid JSON: {error}") from None
    except RecursionError:
        raise InputError(f"{path}: nested too deeply") from None


def _mapping(pairs: list[tuple[str, Any]], path: Path) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if mapping.setdefault(fold(key), value) != value:
            raise InputError(f"{path}: the key {key!r:.60} is given twice")
    return mapping


def _refuse_slips(entries: dict[str, Any], valid: tuple[str, ...], where: str) -> None:
    """A file or a fight may carry notes of its own, but no misspelt or misplaced key."""
    for key in (key[:60] for key in entries if key not in valid):
        if difflib.get_close_matches(key, _SIDE_KEYS[:2], cutoff=0.8):
            raise InputError(f'{where}: {key!r} belongs in one of the "sides"')
        if difflib.get_close_matches(key, valid, cutoff=0.8):
            raise InputError(f"{where}: {unknown_name('key', key, valid)}")


def _fight(fight: Any, place: int, where: str) -> Fight:
    if isinstance(fight, dict):
        _refuse_slips(fight, _FIGHT_KEYS, where)
    sides = fight.get("sides") if isinstance(fight, dict) else None
    if not isinstance(sides, list) or len(sides) != 2:
        raise InputError(f'{where}: expected two "sides"')
    name = fight.get("id", place)
    if not isinstance(name, int | str):
        raise InputError(f'{where}: expected a whole number or text as "id"')
    return Fight(name, _army(sides[0], f"{where}.sides[0]"), _army(sides[1], f"{where}.sides[1]"))


def _army(side: Any, where: str) -> Army:
    for key in side if isinstance(side, dict) else ():
        if key not in _SIDE_KEYS:
            raise InputError(f"{where}: {unknown_name('key', key[:60], _SIDE_KEYS)}")
    rows = side.get("units") if isinstance(side, dict) else None
    if not isinstance(rows, list) or len(rows) > MAX_UNITS:
        raise InputError(f'{where}: expected a list of at most {MAX_UNITS} "units"')
    fighters = np.zeros(len(rows), FIGHTER)
    for index, row in enumerate(rows):
        _read_unit(fighters[index], row, f"{where}.units[{index}]")
    for index, row in enumerate(rows):
        host = _whole(row[-1], -1, len(rows) - 1, f"{where}.units[{index}]: inside")
        if host >= 0:
            rider, bunker = fighters[index], fighters[host]
            if bunker["type"] != UnitType.BUNKER or units.SPACE[rider["type"]] != 1:
                raise InputError(f"{where}.units[{index}]: only infantry can be inside a bunker")
            rider["inside"], rider["x"], rider["y"] = True, bunker["x"], bunker["y"]
            bunker["ammo"] = max(bunker["ammo"] - 1, 0)
    return Army(fighters, _levels(side.get("upgrades", {}), f"{where}.upgrades"))


def _read_unit(fighter: Any, row: Any, where: str) -> None:
    if not isinstance(row, list) or len(row) != len(_COLUMNS):
        raise InputError(f"{where}: expected [{', '.join(_COLUMNS)}]")
    kind = fighter["type"] = _look_up("unit type", row[0], _UNIT_TYPES, where)
    fighter["x"] = _whole(row[1], 0, MAX_PX, f"{where}: x")
    fighter["y"] = _whole(row[2], 0, MAX_PX, f"{where}: y")
    fighter["hp"] = _whole(row[3], 0, units.MAX_HP[kind], f"{where}: hp")
    fighter["shields"] = _whole(row[4], 0, units.MAX_SHIELDS[kind], f"{where}: shields")
    fighter["ammo"] = _whole(row[5], 0, 10, f"{where}: carries")
    fighter["burrowed"] = kind in (UnitType.LURKER, UnitType.SPIDER_MINE)
    fighter["energy"] = MEDIC_ENERGY if kind == UnitType.MEDIC else 0


def _levels(entries: Any, where: str) -> NDArray[np.int32]:
    if not isinstance(entries, dict):
        raise InputError(f"{where}: expected a level for each name")
    levels = np.zeros(upgrades.COUNT, np.int32)
    for name, level in entries.items():
        kind = _look_up("upgrade", name, _UPGRADES, where)
        levels[kind] = _whole(level, 0, upgrades.LEVELS[kind], f"{where}: {name}")
    return levels


def _look_up(what: str, name: Any, table: dict[str, int], where: str) -> int:
    if not isinstance(name, str) or fold(name) not in table:
        raise InputError(f"{where}: {unknown_name(what, str(name)[:60], table)}")
    return table[fold(name)]


def _whole(value: Any, low: int, high: int, where: str) -> int:
    if type(value) not in (int, float) or not low <= value <= high or value != int(value):
        raise InputError(f"{where} must be a whole number from {low} to {high}, not {value!r:.40}")
    return int(value)
