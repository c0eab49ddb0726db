"""The units on the map, and what follows from them: obstacles, power, creep, supply and sites."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.arena.state import BODY, CELL_PX, FACTS, GAS, MINERALS, NOBODY, Body, Task
from bot.arena.upkeep import FINISHING_FRAMES, NEW_BUILDING_HEALTH
from bot.bridge.observation import MAX_UNITS
from bot.bridge.purchases import Price, price_of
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
from bot.rules.races import EARLIER_FORMS, IS_EGG, MAX_SUPPLY, forms_of

IDLE = Task(UnitOrder.PLAYER_GUARD)
BUNKER_GUNS = 4
"""A bunker that no SCV built is manned from the start."""
_ADDON_OFFSET_TILES = 4, 1
_SPREADS_CREEP = units.type_mask(*forms_of(UnitType.HATCHERY), *forms_of(UnitType.CREEP_COLONY))
_START_AMMO: dict[int, int] = {UnitType.VULTURE: 3, UnitType.BUNKER: BUNKER_GUNS}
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
        unit["parent"] = unit["addon"] = -1
        unit["tech"], unit["upgrade"], unit["making"] = Tech.NONE, Upgrade.NONE, UnitType.NONE
        self.facts["live"][self.facts["count"]] = self.next_id
        self.facts["count"] += 1
        self.next_id += 1
        return self.become(unit, kind, owner)

    def become(self, unit: Body, kind: int, owner: int) -> Body:
        unit["kind"], unit["owner"], unit["powered"], unit["build_left"] = kind, owner, True, 0
        unit["hp"], unit["shields"] = max(units.MAX_HP[kind], 1), units.MAX_SHIELDS[kind]
        unit["energy"] = _START_ENERGY if units.MAX_ENERGY[kind] else 0
        unit["ammo"], unit["builder"], unit["carrying"] = _START_AMMO.get(kind, 0), -1, 0
        unit["seen_by"] |= 1 << owner
        unit["detected_by"] |= 1 << owner
        assign(unit, IDLE)
        self.touch(unit)
        return unit

    def found(
        self, kind: int, owner: int, tile: Point, finished: bool = False, drone: Body = None
    ) -> Body:
        """Put up a building. A refinery takes over its geyser's id, and others their drone's."""
        at_px = center_px(kind, tile)
        former = self._geyser_at(at_px) if units.IS_REFINERY[kind] else drone
        unit = (
            self.spawn(kind, owner, at_px) if former is None else self.become(former, kind, owner)
        )
        unit["x"], unit["y"] = at_px
        if not finished:
            unit["build_left"] = units.BUILD_FRAMES[kind] + FINISHING_FRAMES[kind]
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
            passenger["inside"] = -1
            if unit["kind"] != UnitType.BUNKER:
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
            self._survey(living[units.IS_BUILDING[living["kind"]] & ~living["lifted"]])
        self.changed = self._rebuilt = False

    def count_supply(self) -> None:
        for side in range(2):
            own = self.living(side)
            total = units.SUPPLY_GIVEN[own["kind"][(own["build_left"] == 0) | own["regrowing"]]]
            hatching = own["making"][IS_EGG[own["kind"]]]
            used = units.SUPPLY[own["kind"]].sum()
            used += (units.SUPPLY[hatching] * (1 + units.IS_PAIR[hatching])).sum()
            self.supply[side] = int(used), min(int(total.sum()), MAX_SUPPLY)

    def has(self, owner: int, kind: int) -> bool:
        """Whether a side has a finished unit of a type, or a later form. All have `NONE`."""
        if kind == UnitType.NONE or self._finished(owner, kind):
            return True
        return any(kind in EARLIER_FORMS.get(k, ()) for k in self.living(owner)["kind"].tolist())

    def may_make(self, maker: Body, kind: int) -> bool:
        """Whether this maker can, and its side has the money and all that is needed first."""
        if not 0 <= kind < UnitType.NONE or units.BUILDER[kind] != maker["kind"] or maker["lifted"]:
            return False
        owner, tech, needs = maker["owner"], units.NEEDS_TECH[kind], units.NEEDS[kind]
        addon = self.bodies[maker["addon"]] if maker["addon"] >= 0 else None
        own_addons = [n for n in needs if units.IS_ADDON[n] and units.BUILDER[n] == maker["kind"]]
        return (
            self.affords(owner, price_of(UnitType(kind)))
            and (tech == Tech.NONE or self.researched[owner, tech])
            and all(self.has(owner, need) for need in needs)
            and (addon is None or not addon["build_left"])
            and all(addon is not None and addon["kind"] == need for need in own_addons)
        )

    def affords(self, owner: int, price: Price) -> bool:
        stock = self.facts["stock"][owner]
        return stock[MINERALS] >= price.minerals and stock[GAS] >= price.gas

    def pay(self, owner: int, price: Price, share: float = 1) -> None:
        """A negative share is a refund."""
        self.facts["stock"][owner, MINERALS] -= int(price.minerals * share)
        self.facts["stock"][owner, GAS] -= int(price.gas * share)

    def can_place(self, kind: int, owner: int, tile: Point, margin_tiles: int = 0) -> bool:
        if units.IS_REFINERY[kind]:
            return self._geyser_at(center_px(kind, tile)) is not None
        (x, y), wide, high = tile, units.TILES_WIDE[kind], units.TILES_HIGH[kind]
        site = self.map.buildable[max(x, 0) : max(x + wide, 0), max(y, 0) : max(y + high, 0)]
        if site.sum() < wide * high:
            return False
        creep = self.creep[x : x + wide, y : y + high]
        if units.RACE[kind] != Race.ZERG and creep.any():
            return False
        if units.NEEDS_CREEP[kind] and not creep.all():
            return False
        others, (cx, cy) = self.living(), center_px(kind, tile)
        others = others[~others["lifted"]]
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
        self.bodies["addon"][: self.next_id] = -1
        rows = buildings[["id", "kind", "owner", "x", "y"]].tolist()
        addons = {tile_of(k, (x, y)): (unit, k) for unit, k, _, x, y in rows if units.IS_ADDON[k]}
        is_grown = ((buildings["build_left"] == 0) | buildings["regrowing"]).tolist()
        for (unit, kind, owner, x, y), grown in zip(rows, is_grown, strict=True):
            addon, addon_kind = addons.get(addon_tile(kind, (x, y)), (-1, UnitType.NONE))
            if units.BUILDER[addon_kind] == kind:
                self.bodies["addon"][unit] = addon
            left, right = _cells(x - units.LEFT_PX[kind], x + units.RIGHT_PX[kind])
            top, bottom = _cells(y - units.UP_PX[kind], y + units.DOWN_PX[kind])
            blocked[left:right, top:bottom] = True
            if units.NEEDS_PSI[kind]:
                self.bodies["powered"][unit] = _is_powered(pylons[owner], x, y)
            if _SPREADS_CREEP[kind] and grown:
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


def addon_tile(kind: int, at_px: Point) -> Point:
    """Where the add-on of a building with this centre goes."""
    x, y = tile_of(kind, at_px)
    return int(x) + _ADDON_OFFSET_TILES[0], int(y) + _ADDON_OFFSET_TILES[1]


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
