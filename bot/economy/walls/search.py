"""Finds the wall for a start: the chain that seals it, and the power and towers behind that."""

import math
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from bot.economy.race_rules import EconomyRules, WallRules
from bot.economy.sites import Footprint, kept_for_mining, top_lefts
from bot.economy.walls.chains import Chain, Graph, rim
from bot.economy.walls.geometry import Boxes, Ground, boxes_at, boxes_of, grown, rounded_out
from bot.economy.walls.interior import Interior
from bot.rules import TILE_PX, Point, UnitType, units
from bot.runtime.arrays import BoolGrid
from bot.terrain import Base, Choke, Terrain
from bot.world.constraints import air_distances
from bot.world.home import Door, Home

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Work that pauses after each few milliseconds, so that a game can spread it over frames."""

TIGHT_PX = int(units.WIDTH_PX[UnitType.ZERGLING])
"""Nothing that bites fits through a narrower gap."""
ARMY_PX = 32
"""The side of a dragoon or a tank."""
LEAST_DOOR_PX = ARMY_PX + 4
_WORKER_PX = 24
_LOOSER = ((TIGHT_PX, 112), (24, 112), (32, 160), (48, 256))
"""Where nothing seals: the gaps to allow, and the widest door, from the tightest front on."""
_ZONE_PX = 9 * TILE_PX
_MOST_TRIALS = 48
_MOST_LEAKS = 5
_PIECE_COST = 2.0
_EXTRA_COST_A_MINERAL = 0.2
"""Both in pixels of door."""


@dataclass(frozen=True)
class Wall:
    at: str
    """`natural` or `ramp`."""
    is_sealed: bool
    """Whether a zergling can get in only by the door, and one or two units plug that."""
    door: Door
    gaps_px: list[int]
    """From one cliff to the other, the door among them."""
    pieces: list[Footprint]
    behind: list[Footprint]
    """Power, towers, and the pieces that it did not need."""
    lane_px: list[Point]
    """The army's way through it."""

    @property
    def slots(self) -> list[Footprint]:
        """In the order in which each type should be built."""
        return [*self.behind, *self.pieces]

    @property
    def summary(self) -> str:
        if self.is_sealed:
            return f"a wall seals the {self.at}, with a door of {self.door.width_px} px"
        gaps = ", ".join(str(gap) for gap in self.gaps_px if gap >= TIGHT_PX)
        return f"no wall fits; the tightest front at the {self.at} leaves gaps of {gaps} px"


def find_wall(terrain: Terrain, home: Home, rules: EconomyRules, door_px: int) -> Wall | None:
    """The first of the race's places that can be sealed, or else the tightest front, if any."""
    steps = search_wall(terrain, home, rules, door_px)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            wall: Wall | None = end.value
            return wall


def search_wall(
    terrain: Terrain, home: Home, rules: EconomyRules, door_px: int
) -> Steps[Wall | None]:
    """`find_wall`, a step at a time."""
    if rules.wall is None or home.main is None:
        return None
    fronts = []
    for at in rules.wall.at:
        choke, base = (home.front, home.natural) if at == "natural" else (home.ramp, home.main)
        if choke and base:
            fronts.append(front := _Front(terrain, rules, rules.wall, at, choke, [home.main, base]))
            yield
            if wall := (yield from front.search(TIGHT_PX, door_px, is_sealed=True)):
                return wall
    for front in fronts:
        for tight_px, widest_px in _LOOSER:
            if wall := (yield from front.search(tight_px, widest_px, is_sealed=False)):
                return wall
    return None


class _Front:
    """The ground about one choke. `bases` are the main, and the base that the wall is before."""

    def __init__(
        self,
        terrain: Terrain,
        rules: EconomyRules,
        wall: WallRules,
        at: str,
        choke: Choke,
        bases: list[Base],
    ) -> None:
        self._rules, self._wall, self._at, self._bases = rules, wall, at, bases
        game_map, main = terrain.map, bases[0]
        to_choke_px = air_distances(game_map.size_tiles, choke.center_px)
        self._ground = _ground_within(terrain, bases, to_choke_px < _ZONE_PX + 3 * TILE_PX)
        depots = [
            (int(UnitType.COMMAND_CENTER), b.depot_tile) for b in terrain.bases if b is not main
        ]
        self._depots = boxes_of(depots)
        self._free = game_map.buildable & ~kept_for_mining(terrain)
        for left, top, right, bottom in self._ground.neutrals.tolist():
            xs, ys = ((a // TILE_PX, -(-b // TILE_PX)) for a, b in ((left, right), (top, bottom)))
            self._free[slice(*xs), slice(*ys)] = False
        self._stock = Counter(map(int, (*wall.pieces, *wall.extras)))
        candidates = [
            (kind, (x, y))
            for kind in self._stock
            for x, y in np.argwhere(top_lefts(self._free & (to_choke_px < _ZONE_PX), kind)).tolist()
        ]
        costs = {int(kind): _EXTRA_COST_A_MINERAL * units.MINERALS[kind] for kind in wall.extras}
        costs |= dict.fromkeys(map(int, wall.pieces), _PIECE_COST)
        cliffs = rim(game_map.walkable, choke.center_px, _ZONE_PX + 2 * TILE_PX)
        near = np.abs(self._ground.neutrals[:, :2] - choke.center_px).max(axis=1) < 1.5 * _ZONE_PX
        fixed = np.concatenate([cliffs, self._ground.neutrals[near]])
        self._graph = Graph(fixed, candidates, choke.center_px, costs)

    def search(self, tight_px: int, widest_px: int, is_sealed: bool) -> Steps[Wall | None]:
        """The best chain that holds and has all its towers, or else the one with the most."""
        leaks: Counter[tuple[int, int]] = Counter()
        best, most_towers, trials = None, 0, 0
        for chain in self._graph.chains(self._stock, tight_px, (LEAST_DOOR_PX, widest_px)):
            if not chain.pieces or leaks[chain.cliffs] >= _MOST_LEAKS:
                continue
            yield
            width_px, ends_px = self._graph.door(chain)
            shut = np.concatenate([boxes_of(chain.pieces), _across(ends_px)])
            inside = self._ground.flood(tight_px, shut, [base.center_px for base in self._bases])
            if inside.exit:
                leaks[chain.cliffs] += 1
                continue
            leaks[chain.cliffs] = -_MOST_TRIALS  # those that leak now do so for their own reasons
            if self._lets_through(chain.pieces, []):
                interior = Interior(self._rules, self._wall, self._free, inside, chain.pieces)
                door = interior.door(width_px, ends_px, self._ground)
                behind = interior.furnish(door, self._bases[-1], self._lets_through)
                towers = sum(kind == self._wall.tower for kind, _ in behind)
                if towers > most_towers:
                    best, most_towers = self._finish(chain, door, behind, is_sealed), towers
            trials += 1
            if most_towers >= min(self._wall.towers, 2) or trials == _MOST_TRIALS:
                break
        return best

    def _lets_through(self, pieces: list[Footprint], behind: list[Footprint]) -> bool:
        """Whether our army gets out, and no builder or new unit can be caught in a pocket."""
        start, boxes = [self._bases[0].center_px], boxes_of(pieces + behind)
        for size_px in (ARMY_PX, _WORKER_PX):
            cells = np.concatenate([self._depots, rounded_out(boxes)])
            reach = self._ground.flood(size_px, cells, start, whole=True)
            if not reach.exit or any(map(reach.has_pocket_by, boxes)):
                return False
        return True

    def _finish(self, chain: Chain, door: Door, behind: list[Footprint], is_sealed: bool) -> Wall:
        boxes = np.concatenate([self._depots, rounded_out(boxes_of(chain.pieces + behind))])
        way = self._ground.flood(ARMY_PX, boxes, [self._bases[0].center_px]).way_out()
        lane = [step for step in way[::2] if math.dist(step, door.center_px) < _ZONE_PX]
        gaps = self._graph.gaps_px(chain)
        return Wall(self._at, is_sealed, door, gaps, chain.pieces, behind, lane)


def _across(ends_px: tuple[Point, Point]) -> Boxes:
    ends = np.array(ends_px, np.int32)
    return grown(np.concatenate([ends.min(axis=0), ends.max(axis=0)])[None], 1)


def _ground_within(terrain: Terrain, bases: list[Base], zone: BoolGrid) -> Ground:
    """Outside is where an enemy can walk without passing these bases, away from the wall itself."""
    ours = {base.area for base in bases}
    theirs = [base.area for base in terrain.bases if base.is_start and base.area not in ours]
    for area in theirs:
        for choke in (terrain.chokes[index] for index in terrain.areas[area].chokes):
            if not choke.blocked:
                theirs += [a for a in choke.areas if a not in ours and a not in theirs]
    width, height = terrain.map.size_tiles
    walkable = terrain.map.walkable
    is_open = walkable.reshape(width, 4, height, 4).all(axis=(1, 3))
    outside = np.isin(terrain.area_tiles, theirs) & is_open & ~zone
    way = terrain.choke_path(bases[0].center_px, bases[-1].center_px)
    ours |= {area for choke in way for area in choke.areas}
    ours |= {
        area
        for choke in terrain.chokes
        for area in choke.areas
        if not choke.blocked and ours & set(choke.areas) and area not in theirs
    }
    tiles = np.argwhere(np.isin(terrain.area_tiles, list(ours)) | zone)
    window = np.concatenate([(tiles.min(axis=0) - 2).clip(0), tiles.max(axis=0) + 3])
    neutrals = terrain.map.neutrals
    neutrals = neutrals[np.isin(neutrals["id"], list(terrain.obstacles()))]
    boxes = boxes_at(neutrals["type"], neutrals["x"], neutrals["y"])
    return Ground(walkable, boxes, outside, window.astype(np.int32))
