"""The units on the map, and what follows from them: obstacles, power, creep, supply and sites."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.arena.state import BODY, CELL_PX, FACTS, MINERALS, NOBODY, Body, Task
from bot.arena.upkeep import NEW_BUILDING_HEALTH, WARP_FRAMES
from bot.bridge.observation import MAX_UNITS
from bot.rules import (
    TILE_PX,
    MapData,
    Point,
    Race,
    Tech,
    UnitOrder,
    UnitType,
    Upgrade,
    techs,
    units,
)

IDLE = Task(UnitOrder.PLAYER_GUARD)
MAX_SUPPLY = 400
_START_MINERALS = _START_ENERGY = 50
_PYLON_REACH_TILES = (3, 6, 7, 8, 8, 8, 8, 7, 6, 3)  # to each side, for the ten rows of its field
_CREEP_TILES = 10, 6
_RESOURCE_GAP_TILES = 3


class Board:
    def __init__(self, game_map: MapData, seed: int) -> None:
        self.map = game_map
        self.bodies = np.zeros(MAX_UNITS, BODY)
        self.all_facts = np.zeros(1, FACTS)
        self.facts: Any = self.all_facts[0]
        self.next_id = 0
        self.researched = np.zeros((2, techs.COUNT), np.bool_)
        self.explored = np.zeros((2, 256, 256), np.bool_)
        self.creep = np.zeros((256, 256), np.bool_)
        self.supply = [(0, 0), (0, 0)]
        """Used and total, for each side."""
        self.changed = self._rebuilt = True
        width, height = game_map.size_tiles
        facts = self.facts
        facts["luck"], facts["stride"] = seed % 2**31, 2 * height + 2
        facts["width_px"], facts["height_px"] = width * TILE_PX, height * TILE_PX
        facts["height"][:width, :height] = game_map.height // 2
        facts["stock"][:, MINERALS] = facts["gathered"][:, MINERALS] = _START_MINERALS
        self._cliffs = ~game_map.walkable.reshape(2 * width, 2, 2 * height, 2).all(axis=(1, 3))
        for _, kind, x, y, resources in game_map.neutrals.tolist():
            self.spawn(kind, NOBODY, (x, y))["resources"] = resources

    @property
    def frame(self) -> int:
        return int(self.facts["frame"])

    def living(self, owner: int | None = None) -> NDArray[np.void]:
        """A copy of the records of living units."""
        bodies = self.bodies[: self.next_id]
        return bodies[bodies["alive"] & (owner is None or bodies["owner"] == owner)]

    def spawn(self, kind: int, owner: int, at_px: tuple[float, float]) -> Body:
        unit = self.bodies[self.next_id]
        unit["id"], unit["alive"], (unit["x"], unit["y"]) = self.next_id, True, at_px
        unit["inside"] = unit["source"] = unit["user"] = -1
        unit["tech"], unit["upgrade"], unit["making"] = Tech.NONE, Upgrade.NONE, UnitType.NONE
        self.facts["live"][self.facts["count"]] = self.next_id
        self.facts["count"] += 1
        self.next_id += 1
        return self.become(unit, kind, owner)

    def become(self, unit: Body, kind: int, owner: int) -> Body:
        unit["kind"], unit["owner"], unit["powered"], unit["build_left"] = kind, owner, True, 0
        unit["hp"], unit["shields"] = max(units.MAX_HP[kind], 1), units.MAX_SHIELDS[kind]
        unit["energy"] = _START_ENERGY if units.MAX_ENERGY[kind] else 0
        unit["seen_by"] |= 1 << owner
        unit["detected_by"] |= 1 << owner
        assign(unit, IDLE)
        self.touch(unit)
        return unit

    def found(self, kind: int, owner: int, tile: Point, finished: bool = False) -> Body:
        """Put up a building. A refinery takes over its geyser's id."""
        at_px = center_px(kind, tile)
        geyser = self._geyser_at(at_px) if units.IS_REFINERY[kind] else None
        unit = (
            self.spawn(kind, owner, at_px) if geyser is None else self.become(geyser, kind, owner)
        )
        if not finished:
            unit["build_left"] = units.BUILD_FRAMES[kind] + WARP_FRAMES
            unit["hp"] *= NEW_BUILDING_HEALTH
            unit["shields"] *= NEW_BUILDING_HEALTH
        return unit

    def remove(self, unit: Body) -> None:
        if units.IS_REFINERY[unit["kind"]]:
            self.become(unit, UnitType.VESPENE_GEYSER, NOBODY)
            return
        unit["alive"], unit["hp"], unit["signal"] = False, 0, 0
        live = np.flatnonzero(self.bodies["alive"][: self.next_id])
        self.facts["live"][: len(live)], self.facts["count"] = live, len(live)
        self.touch(unit)
        for passenger in self.held_by(unit):
            self.remove(passenger)

    def held_by(self, unit: Body) -> list[Body]:
        """A transport's passengers, or the unit that a building is training."""
        bodies = self.bodies[: self.next_id]
        return [
            bodies[i] for i in np.flatnonzero((bodies["inside"] == unit["id"]) & bodies["alive"])
        ]

    def touch(self, unit: Body) -> None:
        """Note that a unit came, went or was finished."""
        self.changed = True
        self._rebuilt |= bool(units.IS_BUILDING[unit["kind"]])

    def settle(self) -> None:
        """Bring all that follows from the units up to date."""
        self.count_supply()
        if self._rebuilt:
            living = self.living()
            self._survey(living[units.IS_BUILDING[living["kind"]]])
        self.changed = self._rebuilt = False

    def count_supply(self) -> None:
        for side in range(2):
            own = self.living(side)
            total = units.SUPPLY_GIVEN[own["kind"][own["build_left"] == 0]].sum()
            self.supply[side] = int(units.SUPPLY[own["kind"]].sum()), min(int(total), MAX_SUPPLY)

    def has(self, owner: int, kind: int) -> bool:
        """Whether a side has a finished unit of a type. Everyone has `UnitType.NONE`."""
        return kind == UnitType.NONE or len(self._finished(owner, kind)) > 0

    def can_place(self, kind: int, owner: int, tile: Point, margin_tiles: int = 0) -> bool:
        if units.IS_REFINERY[kind]:
            return self._geyser_at(center_px(kind, tile)) is not None
        (x, y), wide, high = tile, units.TILES_WIDE[kind], units.TILES_HIGH[kind]
        site = self.map.buildable[max(x, 0) : max(x + wide, 0), max(y, 0) : max(y + high, 0)]
        if site.sum() < wide * high:
            return False
        if units.RACE[kind] != Race.ZERG and self.creep[x : x + wide, y : y + high].any():
            return False
        others, (cx, cy) = self.living(), center_px(kind, tile)
        kinds = others["kind"]
        is_building = units.IS_BUILDING[kinds]
        is_resource = units.IS_MINERAL[kinds] | (others["resources"] > 0)
        is_intruder = (others["owner"] == 1 - owner) & ~units.IS_FLYER[kinds]
        gap = np.maximum(margin_tiles, _RESOURCE_GAP_TILES * (is_resource & units.IS_DEPOT[kind]))
        near_x = (
            abs(others["x"] - cx)
            < ((wide + is_building * units.TILES_WIDE[kinds]) / 2 + gap) * TILE_PX
        )
        near_y = (
            abs(others["y"] - cy)
            < ((high + is_building * units.TILES_HIGH[kinds]) / 2 + gap) * TILE_PX
        )
        if (near_x & near_y & (is_building | is_intruder)).any():
            return False
        return not units.NEEDS_PSI[kind] or _is_powered(
            self._finished(owner, UnitType.PYLON), cx, cy
        )

    def _finished(self, owner: int, kind: int) -> list[tuple[float, float]]:
        bodies = self.bodies[: self.next_id]
        found = bodies[(bodies["kind"] == kind) & (bodies["owner"] == owner) & bodies["alive"]]
        return found[found["build_left"] == 0][["x", "y"]].tolist()

    def _geyser_at(self, at_px: Point) -> Body:
        for geyser in self.bodies[: self.next_id][
            self.bodies["kind"][: self.next_id] == UnitType.VESPENE_GEYSER
        ]:
            if (geyser["x"], geyser["y"]) == at_px:
                return self.bodies[geyser["id"]]
        return None

    def _survey(self, buildings: NDArray[np.void]) -> None:
        blocked = np.array(self._cliffs)
        pylons = [self._finished(owner, UnitType.PYLON) for owner in range(3)]
        self.creep.fill(False)
        for unit, kind, owner, x, y in buildings[["id", "kind", "owner", "x", "y"]].tolist():
            left, right = _cells(x - units.LEFT_PX[kind], x + units.RIGHT_PX[kind])
            top, bottom = _cells(y - units.UP_PX[kind], y + units.DOWN_PX[kind])
            blocked[left:right, top:bottom] = True
            if units.NEEDS_PSI[kind]:
                self.bodies["powered"][unit] = _is_powered(pylons[owner], x, y)
            if units.IS_DEPOT[kind] and units.RACE[kind] == Race.ZERG:
                xs, ys = np.ogrid[0.5:256, 0.5:256]
                wide, high = _CREEP_TILES
                self.creep |= ((xs - x / TILE_PX) / wide) ** 2 + (
                    (ys - y / TILE_PX) / high
                ) ** 2 < 1
        cells = np.pad(blocked, 1, constant_values=True).ravel()
        self.facts["blocked"][: len(cells)] = cells
        self.facts["route_goal"] = -1


def assign(unit: Body, task: Task) -> None:
    unit["task"], unit["foe"] = task, -1
    unit["replan"] = unit["walked"] = unit["stalled"] = 0


def center_px(kind: int, tile: Point) -> Point:
    wide, high = int(units.TILES_WIDE[kind]), int(units.TILES_HIGH[kind])
    return (2 * tile[0] + wide) * TILE_PX // 2, (2 * tile[1] + high) * TILE_PX // 2


def tile_of(kind: int, at_px: Point) -> Point:
    """The top-left tile of a building with this centre."""
    dx, dy = center_px(kind, (0, 0))
    return (at_px[0] - dx) // TILE_PX, (at_px[1] - dy) // TILE_PX


def _cells(low_px: float, high_px: float) -> tuple[int, int]:
    """The range of cells whose centres lie in a span."""
    return max(int(low_px + CELL_PX / 2 - 1) // CELL_PX, 0), int(high_px + CELL_PX / 2) // CELL_PX


def _is_powered(pylons: list[tuple[float, float]], x: float, y: float) -> bool:
    for pylon_x, pylon_y in pylons:
        if abs(x - pylon_x) < 8 * TILE_PX and abs(y - pylon_y) < 5 * TILE_PX:
            reach = _PYLON_REACH_TILES[int(y - pylon_y) // TILE_PX + 5]
            if -reach <= (x - pylon_x) // TILE_PX < reach:
                return True
    return False
