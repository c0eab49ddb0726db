"""Reads the arena's maps: the project's own YAML format, and frame-0 dumps."""

import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.arena.board import center_px
from bot.bridge.memory import read_dump
from bot.bridge.reader import MAX_MAP_TILES, Reader
from bot.rules import NEUTRAL, MapData, Point, UnitType, units
from bot.runtime import documents
from bot.runtime.documents import Node
from bot.runtime.errors import InputError, unknown_name
from bot.runtime.folders import MAPS

VERSION = 1
DEFAULT_MAP = "duel"
_TILES_A_SYMBOL = 2
_MAX_STARTS = 8
_PATCH_MINERALS, _GEYSER_GAS = 1500, 5000
_GROUND = {  # walkable, buildable, height
    ".": (1, 1, 0),
    "^": (1, 1, 2),
    "/": (1, 0, 0),
    "#": (0, 0, 2),
    "~": (0, 0, 0),
}


def own_maps() -> list[str]:
    return sorted(path.stem for path in MAPS.glob("*.yaml"))


def read_map(name_or_path: str | Path) -> MapData:
    """One of `own_maps()`, a file in their format, or a `.frame0.bin` dump."""
    path, name = Path(name_or_path), documents.fold(name_or_path)
    if path.suffix.lower() == ".bin":
        return Reader(read_dump(path)).game.map
    if path.suffix.lower() in (".scx", ".scm"):
        raise InputError(
            f"{path}: the arena cannot read StarCraft's map files; use --engine openbw"
        )
    if name in own_maps() and not path.is_file():
        path = MAPS / f"{name}.yaml"
    elif not path.suffix and not os.path.exists(path):  # noqa: PTH110 (an overlong name)
        raise InputError(unknown_name("map", str(name_or_path), own_maps()))
    return _parse(documents.read(path), path.stem)


def _parse(root: Node, name: str) -> MapData:
    root.check_version(VERSION)
    entries = _entries(root, ["terrain", "bases"], ["version", "name"])
    ground = _terrain(entries["terrain"])
    free = ground[..., 1].astype(np.bool_)
    starts: list[Point] = []
    neutrals: list[tuple[int, ...]] = []
    for base in entries["bases"].items():
        fields = _entries(base, ["depot", "minerals"], ["patches", "gas", "start"])
        tile = _tile(fields["depot"])
        _claim(free, UnitType.NEXUS, tile, base)
        if "start" in fields and fields["start"].boolean():
            starts.append(tile)
        for kind, at, amount in _resources(tile, fields):
            _claim(free, kind, at, base)
            neutrals.append((len(neutrals), kind, *center_px(kind, at), amount))
    if not 2 <= len(starts) <= _MAX_STARTS:
        raise entries["bases"].error(f"from 2 to {_MAX_STARTS} bases need `start: true`")
    return MapData(
        name=entries["name"].text() if "name" in entries else name,
        walkable=np.ascontiguousarray(ground[..., 0].repeat(4, 0).repeat(4, 1), np.bool_),
        buildable=np.ascontiguousarray(ground[..., 1], np.bool_),
        height=np.ascontiguousarray(ground[..., 2]),
        start_tiles=tuple(starts),
        neutrals=np.array(neutrals, NEUTRAL),
    )


def _entries(node: Node, required: list[str], optional: list[str]) -> dict[str, Node]:
    entries = node.mapping(required + optional)
    for key in required:
        if key not in entries:
            raise node.error(f"`{key}` is missing")
    return entries


def _terrain(node: Node) -> NDArray[np.uint8]:
    """By [x, y] tile: the three values of `_GROUND`."""
    rows, limit = node.text().split(), MAX_MAP_TILES // _TILES_A_SYMBOL
    if not rows or max(len(rows), len(rows[0])) > limit:
        raise node.error(f"the terrain must be from 1 to {limit} symbols wide and high")
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise node.error(f"terrain row {number} has {len(row)} symbols, not {len(rows[0])}")
        if strange := sorted(set(row) - _GROUND.keys()):
            raise node.error(f"terrain row {number} has {strange[0]!r}; use {' '.join(_GROUND)}")
    symbols = np.array([[_GROUND[symbol] for symbol in row] for row in rows], np.uint8)
    return symbols.swapaxes(0, 1).repeat(_TILES_A_SYMBOL, 0).repeat(_TILES_A_SYMBOL, 1)


def _tile(node: Node) -> Point:
    if len(node.items()) != 2:
        raise node.error("expected a tile such as [8, 12]")
    x, y = (item.integer(0, MAX_MAP_TILES) for item in node.items())
    return x, y


def _resources(depot: Point, fields: dict[str, Node]) -> list[tuple[UnitType, Point, int]]:
    """A staggered line of patches to one side, and a geyser, as close as the game allows."""
    x, y = depot
    is_west = fields["minerals"].choice("side", ["west", "east"]) == "west"
    count = fields["patches"].integer(1, 12) if "patches" in fields else 8
    found = []
    for row in range(-(count // 2), count - count // 2):
        column = x - 5 - row % 2 if is_west else x + 7 + row % 2
        found.append((UnitType.MINERAL_FIELD, (column, y + 1 + row), _PATCH_MINERALS))
    if "gas" in fields:
        is_north = fields["gas"].choice("side", ["north", "south"]) == "north"
        found.append((UnitType.VESPENE_GEYSER, (x, y - 5 if is_north else y + 6), _GEYSER_GAS))
    return found


def _claim(free: NDArray[np.bool_], kind: UnitType, tile: Point, base: Node) -> None:
    (x, y), wide, high = tile, units.TILES_WIDE[kind], units.TILES_HIGH[kind]
    if min(tile) < 0 or free[x : x + wide, y : y + high].sum() < wide * high:
        what = kind.name.lower().replace("_", " ")
        raise base.error(f"this base's {what} at tile {x}, {y} is not on free, buildable ground")
    free[x : x + wide, y : y + high] = False
