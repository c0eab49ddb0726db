"""Writes a scene as a StarCraft map, to be played with USE_MAP_SETTINGS."""

import math
import struct
from collections.abc import Sequence
from functools import lru_cache
from itertools import starmap
from pathlib import Path

import numpy as np
from chklib.chk import Chk
from chklib.mpq import FLAG_COMPRESS, FLAG_EXISTS, SCENARIO_PATH, MpqError, MpqWriter, read_scenario

from bot.arena.board import center_px
from bot.lab.scenes.layout import Placed
from bot.lab.scenes.scene import Scene, Side
from bot.rules import MapData, UnitType, formulas, units, upgrades, weapons
from bot.runtime.errors import InputError

Sections = list[tuple[str, bytes]]

_BROOD_WAR, _BADLANDS = 205, 0
_START = UnitType.SPECIAL_START_LOCATION
_PLAYERS, _NEUTRAL, _OPEN_SLOT = 12, 11, 6
_UNIT_TYPES, _WEAPONS, _UPGRADES, _TECHS = 228, 130, 61, 44
_TILES = np.array([[96, 192, 32], [704, 288, 64]], "<u2")
"""Badlands tiles, low and then high: unwalkable, walkable, and buildable."""
_UNIT = struct.Struct("<4xHHH4xHBBBBI12x")
_HAS_HP, _HAS_SHIELDS, _HAS_ENERGY, _HAS_RESOURCES = 2, 4, 8, 16
_ALWAYS, _SET_RESOURCES, _SET_TO = 22, 26, 7
_AMMO = {
    UnitType.NUCLEAR_SILO: UnitType.NUCLEAR_MISSILE,
    UnitType.REAVER: UnitType.SCARAB,
    UnitType.CARRIER: UnitType.INTERCEPTOR,
}


class _Archive(MpqWriter):
    """OpenBW reads neither zlib nor plain files, but takes a sector that packing left as it was."""

    def _pack_file(self, data: bytes, compress: bool) -> tuple[bytes, int]:
        return struct.pack("<II", 8, 8 + len(data)) + data, FLAG_EXISTS | FLAG_COMPRESS


def drawn_ground(game_map: MapData) -> Sections:
    """The terrain of one of our own maps, which is uniform within each tile."""
    footing = game_map.walkable[::4, ::4].astype(int) + game_map.buildable
    tiles = _TILES[(game_map.height >= 2).astype(int), footing]
    return [
        ("DIM ", struct.pack("<HH", *game_map.size_tiles)),
        ("ERA ", struct.pack("<H", _BADLANDS)),
        ("MTXM", tiles.T.tobytes()),
    ]


@lru_cache(maxsize=32)
def copied_ground(path: Path, _edition: int) -> Sections:
    """The terrain of a StarCraft map."""
    try:
        chk = Chk.from_bytes(read_scenario(path.read_bytes()))
    except MpqError as error:
        raise InputError(f"{path}: {error}") from None
    return [
        (name, bytes(section.data))
        for name in ("DIM ", "ERA ", "MTXM")
        for section in chk.find(name)
    ]


def scenario(scene: Scene, ground: Sections, game_map: MapData, cast: list[Placed]) -> bytes:
    """The bytes of a `.scx` file. The scene's sides are its first two players."""
    marks = (
        _UNIT.pack(*center_px(UnitType.NEXUS, tile), _START, 0, side, 0, 0, 0, 0)
        for side, tile in enumerate(game_map.start_tiles[:2])
    )
    # A refinery takes the place of its geyser, and the gas with it.
    neutrals = {(x, y, kind): amount for _, kind, x, y, amount in game_map.neutrals.tolist()}
    refineries = [one for one in cast if units.IS_REFINERY[one.group.type]]
    gas = {one: neutrals.pop((*one.at_px, UnitType.VESPENE_GEYSER), 0) for one in refineries}
    pieces = [_unit(one, scene.sides[one.side], gas.get(one, 0)) for one in cast]
    sections = [
        ("VER ", struct.pack("<H", _BROOD_WAR)),
        ("OWNR", bytes([_OPEN_SLOT] * 2).ljust(_PLAYERS, b"\0")),
        ("SIDE", bytes(side.race for side in scene.sides).ljust(_PLAYERS, b"\0")),
        ("STR ", struct.pack("<HH", 1, 4) + scene.name.encode(errors="replace") + b"\0"),
        ("SPRP", struct.pack("<HH", 1, 1)),
        *((name, b"") for name in ("FORC", "VCOD", "MASK", "MRGN")),
        ("COLR", bytes(range(8))),
        ("UPRP", bytes(64 * 20)),
        ("PUNI", b"\1" * (_UNIT_TYPES * (2 * _PLAYERS + 1))),
        ("UPGx", b"\1" * _UPGRADES + bytes(1 + 12 * _UPGRADES)),
        ("TECx", b"\1" * _TECHS + bytes(8 * _TECHS)),
        ("UNIx", _unit_settings(scene)),
        *_research(scene.sides),
        *ground,
        ("THG2", b""),
        ("UNIT", b"".join([*starmap(_neutral, neutrals.items()), *marks, *pieces])),
        ("TRIG", b"".join(_grant(index, side) for index, side in enumerate(scene.sides))),
    ]
    chk = b"".join(struct.pack("<4sI", name.encode(), len(data)) + data for name, data in sections)
    return map_file(chk)


def map_file(chk: bytes) -> bytes:
    """A `.scx` file around a scenario."""
    archive = _Archive(sector_shift=(len(chk) // 512).bit_length(), listfile=False)
    archive.add(SCENARIO_PATH, chk)
    return archive.to_bytes()


def _neutral(place_and_type: tuple[int, int, int], amount: int) -> bytes:
    return _UNIT.pack(*place_and_type, _HAS_RESOURCES * (amount > 0), _NEUTRAL, 0, 0, 0, amount)


def _unit(placed: Placed, side: Side, gas: int) -> bytes:
    group, valid, percents = placed.group, _HAS_RESOURCES * (gas > 0), []
    levels = np.array([side.upgrades.get(up, 0) for up in range(upgrades.COUNT)], np.int32)  # type: ignore[call-overload]
    for flag, value, most in (
        (_HAS_HP, group.hp, units.MAX_HP[group.type]),
        (_HAS_SHIELDS, group.shields, units.MAX_SHIELDS[group.type]),
        (_HAS_ENERGY, group.energy, group.energy and formulas.max_energy(group.type, levels)),
    ):
        valid |= 0 if value is None else flag
        percents.append(min(math.ceil(100 * value / most), 100) if value and most else 0)
    return _UNIT.pack(*placed.at_px, group.type, valid, placed.side, *percents, gas)


def _unit_settings(scene: Scene) -> bytes:
    """OpenBW places no ammunition, so a scene that starts with some builds it in an instant."""
    is_default, hp = np.ones(_UNIT_TYPES, "u1"), (256 * units.MAX_HP[:_UNIT_TYPES]).astype("<u4")
    for group in (group for side in scene.sides for group in side.groups if group.ammo):
        is_default[_AMMO[group.type]] = 0
    shields, minerals, gas = (
        table[:_UNIT_TYPES].astype("<u2")
        for table in (units.MAX_SHIELDS, units.MINERALS, units.GAS)
    )
    armor, frames = units.ARMOR[:_UNIT_TYPES].astype("u1"), np.ones(_UNIT_TYPES, "<u2")
    damage, bonus = (table[:_WEAPONS].astype("<u2") for table in (weapons.DAMAGE, weapons.BONUS))
    columns = is_default, hp, shields, armor, frames, minerals, gas, 0 * frames, damage, bonus
    return b"".join(column.tobytes() for column in columns)


def _research(sides: Sequence[Side]) -> Sections:
    levels, known = np.zeros((_PLAYERS, _UPGRADES), "u1"), np.zeros((_PLAYERS, _TECHS), "u1")
    for index, side in enumerate(sides):
        levels[index, list(side.upgrades)] = list(side.upgrades.values())
        known[index, list(side.techs)] = 1
    most = np.tile(upgrades.LEVELS[:_UPGRADES].astype("u1"), _PLAYERS)
    return [
        ("PUPx", most.tobytes() + levels.tobytes() + bytes((2 + _PLAYERS) * _UPGRADES)),
        ("PTEx", b"\1" * known.size + known.tobytes() + bytes((2 + _PLAYERS) * _TECHS)),
    ]


def _grant(player: int, side: Side) -> bytes:
    """A trigger that gives a side its minerals and gas, and the price of its ammunition."""
    ammo = sum(g.count * g.ammo * int(units.MINERALS[_AMMO[g.type]]) for g in side.groups if g.ammo)
    nukes = sum(g.count * g.ammo for g in side.groups if g.type == UnitType.NUCLEAR_SILO)
    condition = struct.pack("<15xB4x", _ALWAYS)
    actions = b"".join(
        struct.pack("<16xIIHBB4x", player, amount, resource, _SET_RESOURCES, _SET_TO)
        for resource, amount in enumerate((side.minerals + ammo, side.gas + 200 * nukes))
    )
    owners = bytes(index == player for index in range(28))
    return condition.ljust(16 * 20, b"\0") + actions.ljust(64 * 32 + 4, b"\0") + owners
