"""The records of a recording: one header, then what was seen and what was decided, each frame.

A record's first part is JSON and the rest are raw numbers. Fields are stored by name: one that a
later release adds reads as zero from an older file, and one that it drops is ignored.
"""

import json
from itertools import starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.bridge.observation import BULLET, UNIT, Event, Game, Observation, Player, Stock
from bot.bridge.reader import MAX_MAP_TILES
from bot.replay.deltas import GridCoder, RowCoder, describe
from bot.rules import NEUTRAL, TILE_PX, WALK_PX, MapData, Point, Race, techs, units, upgrades
from bot.runtime.arrays import Ints
from bot.runtime.kernels import kernel
from bot.runtime.trace import Picture, Shape

HEAT_LEVELS = 255
_LINKS = frozenset({"addon", "parent", "build_unit"})
"""Fields that name another unit, and so read as -1 where a file lacks them."""
_LEVELS = {
    "upgrades": (np.int32, upgrades.COUNT),
    "researched": (np.bool_, techs.COUNT),
    "enemy_upgrades": (np.int32, upgrades.COUNT),
}


def _plain(value: Any) -> Any:
    """Numpy values count as JSON, and anything stranger becomes text rather than end the game."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


_JSON = json.JSONEncoder(separators=(",", ":"), default=_plain, check_circular=False, skipkeys=True)
_read_json = json.JSONDecoder().raw_decode  # a record has no space around it to skip


def to_json(value: Any) -> bytes:
    return _JSON.encode(value).encode()


def from_json(text: bytes) -> Any:
    return {} if text == b"{}" else _read_json(text.decode())[0]


def pack_game(game: Game) -> tuple[dict[str, Any], list[bytes]]:
    ground = game.map
    plain = {
        **vars(game),
        "map": {
            "name": ground.name,
            "size_tiles": ground.size_tiles,
            "start_tiles": ground.start_tiles,
            "neutrals": {name: ground.neutrals[name] for name in NEUTRAL.names or ()},
        },
    }
    return plain, [grid.tobytes() for grid in (ground.walkable, ground.buildable, ground.height)]


def unpack_game(plain: dict[str, Any], grids: list[bytes]) -> Game:
    stored = plain["map"]
    width, height = stored["size_tiles"]
    if not (0 < width <= MAX_MAP_TILES and 0 < height <= MAX_MAP_TILES):
        raise ValueError("bad map size")
    neutrals = np.zeros(len(stored["neutrals"]["id"]), NEUTRAL)
    for name in NEUTRAL.names or ():
        neutrals[name] = stored["neutrals"].get(name, 0)
    cells = TILE_PX // WALK_PX
    ground = MapData(
        name=str(stored["name"]),
        walkable=np.frombuffer(grids[0], np.bool_).reshape(width * cells, height * cells).copy(),
        buildable=np.frombuffer(grids[1], np.bool_).reshape(width, height).copy(),
        height=np.frombuffer(grids[2], np.uint8).reshape(width, height).copy(),
        start_tiles=tuple((x, y) for x, y in stored["start_tiles"]),
        neutrals=neutrals,
    )
    return Game(
        map=ground,
        players=tuple(Player(str(name), Race(race)) for name, race in plain["players"]),
        me=plain["me"],
        enemies=tuple(plain["enemies"]),
        allies=tuple(plain["allies"]),
        start_tile=plain["start_tile"] and tuple(plain["start_tile"]),
        latency_frames=plain["latency_frames"],
        is_replay=plain["is_replay"],
    )


def current_layout() -> dict[str, Any]:
    return {"units": describe(UNIT), "bullets": describe(BULLET), "stock": Stock._fields}


class ObservationCoder:
    """Packs, or unpacks, a game's observations in order."""

    def __init__(self, size_tiles: Point, layout: dict[str, Any]) -> None:
        self._units = RowCoder(layout["units"], UNIT)
        self._bullets = RowCoder(layout["bullets"], BULLET)
        self._visible, self._creep = GridCoder(size_tiles), GridCoder(size_tiles)
        self._stock_names, self._stock = layout["stock"], Stock()
        self._levels: dict[str, NDArray[Any]] = {
            name: np.zeros(count, kind) for name, (kind, count) in _LEVELS.items()
        }
        self._level_bytes = dict.fromkeys(_LEVELS, b"")
        self._plain: dict[str, Any] = {"frame": -1, "stock": None, "counts": None}

    def pack(self, seen: Observation) -> list[bytes]:
        plain: dict[str, Any] = {"events": seen.events} if seen.events else {}
        if seen.turn_age:
            plain["turn_age"] = seen.turn_age
        self._plain["frame"] += 1
        counts = len(seen.units), len(seen.bullets)
        for name, value in (("frame", seen.frame), ("stock", seen.stock), ("counts", counts)):
            if value != self._plain[name]:
                plain[name] = self._plain[name] = value
        for name, before in self._level_bytes.items():
            if (now := getattr(seen, name).tobytes()) != before:
                plain[name], self._level_bytes[name] = getattr(seen, name).tolist(), now
        return [
            to_json(plain) if plain else b"{}",
            self._units.pack(seen.units),
            self._bullets.pack(seen.bullets),
            self._visible.pack(seen.visible),
            self._creep.pack(seen.creep),
        ]

    def advance(self, parts: list[bytes]) -> int:
        """Take in the next record, and return its frame number."""
        plain = from_json(parts[0])
        self._plain.update(frame=self._plain["frame"] + 1, events=(), turn_age=0)
        self._plain.update(plain)
        if "stock" in plain:
            stock = dict(zip(self._stock_names, plain["stock"], strict=True))
            self._stock = Stock(*[stock.get(name, 0) for name in Stock._fields])
        for name in self._levels.keys() & plain.keys():
            known = plain[name][: len(self._levels[name])]
            self._levels[name][: len(known)] = known
        unit_count, bullet_count = self._plain["counts"]
        self._unit_rows = rows = _by_name(self._units.unpack(parts[1], unit_count), UNIT)
        if not _are_types(rows["type"]):
            raise ValueError("bad unit type")
        self._bullet_rows = self._bullets.unpack(parts[2], bullet_count)
        self._visible.unpack(parts[3])
        self._creep.unpack(parts[4])
        return int(self._plain["frame"])

    @property
    def unit_rows(self) -> NDArray[np.void]:
        """Those of the frame last taken in."""
        return self._unit_rows

    def observation(self) -> Observation:
        """The frame last taken in, in arrays of its own."""
        return Observation(
            frame=self._plain["frame"],
            units=self._unit_rows,
            bullets=_by_name(self._bullet_rows, BULLET),
            events=list(starmap(Event, self._plain["events"])),
            stock=self._stock,
            upgrades=self._levels["upgrades"].copy(),
            researched=self._levels["researched"].copy(),
            enemy_upgrades=self._levels["enemy_upgrades"].copy(),
            visible=self._visible.grid.copy(),
            creep=self._creep.grid.copy(),
            turn_age=int(self._plain["turn_age"]),
        )


@kernel
def _are_types(kinds: Ints) -> bool:
    wrong = 0
    for kind in kinds:
        wrong += not 0 <= kind < units.COUNT
    return wrong == 0


def _by_name(rows: NDArray[np.void], dtype: np.dtype[Any]) -> NDArray[np.void]:
    if rows.dtype is dtype:
        return rows
    current = np.zeros(len(rows), dtype)
    for name in _LINKS.intersection(dtype.names or ()):
        current[name] = -1
    for name in set(rows.dtype.names or ()) & set(dtype.names or ()):
        current[name] = rows[name]
    return current


def heat(grid: NDArray[np.float32]) -> tuple[NDArray[np.uint8], float]:
    """A grid in levels from 0 (clear) to `HEAT_LEVELS`, and the value of the highest."""
    values = np.where((grid > 0) & (grid < np.inf), grid, 0)
    peak = float(values.max()) or 1.0
    return np.minimum(np.ceil(values * (HEAT_LEVELS / peak)), HEAT_LEVELS).astype(np.uint8), peak


def pack_picture(picture: Picture, parts: list[bytes]) -> dict[str, Any]:
    """The picture as plain data. Its grid, rounded up to `HEAT_LEVELS`, is added to `parts`."""
    plain: dict[str, Any] = {"shapes": picture.shapes, "rows": picture.rows}
    if picture.heads:
        plain["heads"] = picture.heads
    if picture.grid is not None:
        levels, peak = heat(picture.grid)
        plain["grid"] = {"part": len(parts), "shape": levels.shape, "peak": peak}
        parts.append(np.diff(levels, axis=1, prepend=np.uint8(0)).tobytes())
    return plain


def unpack_picture(plain: dict[str, Any], parts: list[bytes]) -> Picture:
    picture = Picture(list(map(Shape._make, plain["shapes"])), plain["rows"])
    picture.heads = tuple(plain.get("heads", ()))
    if grid := plain.get("grid"):
        steps = np.frombuffer(parts[grid["part"]], np.uint8).reshape(grid["shape"])
        picture.grid = steps.cumsum(1, np.uint8) * np.float32(grid["peak"] / HEAT_LEVELS)
    return picture
