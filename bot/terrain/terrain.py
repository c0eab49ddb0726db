"""The analysed map, which follows the loss of neutrals through a game."""

import math

import numpy as np

from bot.rules.maps import TILE_PX, MapData, Point
from bot.runtime.arrays import Bools, Ints
from bot.terrain.bases import DEPOT_TILES, blocking_minerals
from bot.terrain.chokes import is_passable
from bot.terrain.grids import tile_of, window
from bot.terrain.neutrals import Box, Neutrals
from bot.terrain.places import Area, Base, Choke
from bot.terrain.routes import Routes
from bot.terrain.survey import Survey, survey

RAMP_TILES = 7
"""A choke is a ramp if the ground changes level this near it."""
FULL_BASE_MINERALS = 4
WAY_OUT_WEIGHT = 0.5
"""How much a natural's distance to the other starts counts, beside its distance to its own."""


def analyse(game_map: MapData) -> "Terrain":
    neutrals = Neutrals.of(game_map)
    return Terrain(game_map, neutrals, survey(game_map, neutrals))


class Terrain:
    """Areas, chokes and bases. Their indices hold for the whole game."""

    def __init__(self, game_map: MapData, neutrals: Neutrals, found: Survey) -> None:
        self.map = game_map
        self.altitude = found.altitude
        """By walk cell: pixels to the nearest large obstacle, and 0 off the open ground."""
        self.area_tiles = found.area_tiles
        """By tile: its area, or -1."""
        self.nearest_area_tiles = found.nearest_area_tiles
        """By tile: its nearest area. It holds -1 only if the map has no area."""
        self._neutrals, self._survey = neutrals, found
        self._standing = {unit_id: row for row, unit_id in enumerate(neutrals.ids.tolist())}
        self.geysers = frozenset(self._ids(neutrals.is_geyser))
        """The ids of all geysers. A refinery takes over its geyser's id, and gives it back."""
        self._routes = Routes(found)
        self.bases = [self._base(index) for index in range(len(found.depot_tiles))]
        self.areas = self._areas()
        self.chokes = [self._choke(index) for index in range(len(found.chokes))]
        for choke in self.chokes:
            if not choke.blocked:
                self._routes.open(choke.index)
        self._naturals: dict[int, Base] = {}
        self._connect_bases()

    def area_at(self, point_px: Point) -> int:
        """The nearest area, or -1 if the map has none."""
        return int(self.nearest_area_tiles[tile_of(point_px, self.map.size_tiles)])

    def base_at(self, depot_tile: Point) -> Base | None:
        """The base with this depot tile. A start with no resources has none."""
        return next((base for base in self.bases if base.depot_tile == tuple(depot_tile)), None)

    def natural_of(self, base: Base) -> Base | None:
        """A start's first expansion. Once it has one, opening a back door does not change it."""
        return self._naturals.get(base.index)

    def choke_path(self, from_px: Point, to_px: Point) -> list[Choke]:
        """The open chokes on the shortest way. Empty within one area, and if there is no way."""
        return [self.chokes[index] for index in self._routes.path(from_px, to_px)]

    def ground_distance_px(self, a_px: Point, b_px: Point) -> float:
        """A small unit's walk by the centres of open chokes, ignoring buildings; inf if none."""
        return self._routes.distance_px(a_px, b_px)

    def obstacles(self) -> dict[int, Box]:
        """The walk cells under each neutral that still stands, by id."""
        cells = self._neutrals.cells.tolist()
        return {unit_id: tuple(cells[row]) for unit_id, row in self._standing.items()}

    def remove_neutral(self, unit_id: int) -> None:
        """Note that a neutral is mined out or destroyed. A geyser, or any other id, stays as is."""
        if unit_id in self.geysers or self._standing.pop(unit_id, None) is None:
            return
        for base in self.bases:
            base.mineral_ids = _without(base.mineral_ids, unit_id)
            base.blocking_mineral_ids = _without(base.blocking_mineral_ids, unit_id)
        opened = False
        for choke in self.chokes:
            if unit_id in choke.blocker_ids:
                choke.blocker_ids = _without(choke.blocker_ids, unit_id)
                if choke.blocked and self._has_gap(choke):
                    choke.blocked, opened = False, True
                    self._routes.open(choke.index)
        if opened:
            self._connect_bases()

    def _has_gap(self, choke: Choke) -> bool:
        if not choke.blocker_ids:
            return True
        blockers = np.flatnonzero(self._survey.blockers[choke.index]).astype(np.int32)
        standing = np.array([self._standing[unit_id] for unit_id in choke.blocker_ids])
        areas, ground = self._survey.clear_areas, self.altitude > 0
        return is_passable(choke.areas, blockers, standing, areas, ground, self._neutrals)

    def _connect_bases(self) -> None:
        self.base_distance_px = self._routes.distances_px([base.center_px for base in self.bases])
        starts = [base.index for base in self.bases if base.is_start]
        for base in self.bases:
            others = [start for start in starts if start != base.index]
            from_starts_px = self.base_distance_px[base.index, others]
            base.is_island = bool(others) and bool(np.isinf(from_starts_px).all())
            if base.is_start and (natural := self._first_expansion(base.index, others)):
                self._naturals.setdefault(base.index, natural)

    def _first_expansion(self, main: int, other_starts: list[int]) -> Base | None:
        """The nearest base that is a full one and lies on the way out, as far as there is one."""
        px = self.base_distance_px
        rivals = [start for start in other_starts if px[main, start] < np.inf]
        way_out_px = px[:, rivals].sum(axis=1) / max(len(rivals), 1)
        remoteness_px = px[main] + WAY_OUT_WEIGHT * way_out_px
        return min(
            (base for base in self.bases if not base.is_start and px[main, base.index] < np.inf),
            key=lambda b: (not _is_full(b), remoteness_px[b.index]),
            default=None,
        )

    def _base(self, index: int) -> Base:
        x, y = self._survey.depot_tiles[index].tolist()
        center_px = (2 * x + DEPOT_TILES[0]) * TILE_PX // 2, (2 * y + DEPOT_TILES[1]) * TILE_PX // 2
        mined = self._survey.owners == index
        return Base(
            index=index,
            depot_tile=(x, y),
            center_px=center_px,
            area=self.area_at(center_px),
            mineral_ids=self._ids(mined & self._neutrals.is_mineral),
            geyser_ids=self._ids(mined & self._neutrals.is_geyser),
            blocking_mineral_ids=self._ids(blocking_minerals((x, y), self._neutrals)),
            is_start=(x, y) in map(tuple, self.map.start_tiles),
        )

    def _areas(self) -> list[Area]:
        centers_px = self._survey.area_centers_px.tolist()
        inside = self.area_tiles >= 0
        levels = self.area_tiles[inside].astype(np.intp) * 3 + (self.map.height[inside] // 2).clip(
            0, 2
        )
        counts = np.bincount(levels, minlength=3 * len(centers_px)).reshape(-1, 3).tolist()
        return [
            Area(
                index=index,
                center_px=(x, y),
                size_tiles=sum(by_level),
                height=2 * by_level.index(max(by_level)),
                chokes=tuple(self._routes.chokes_of.get(index, ())),
                bases=tuple(base.index for base in self.bases if base.area == index),
            )
            for index, ((x, y), by_level) in enumerate(zip(centers_px, counts, strict=True))
        ]

    def _choke(self, index: int) -> Choke:
        row = self._survey.chokes[index]
        (a, b), (x, y) = row["areas"].tolist(), row["center_px"].tolist()
        first, last = row["ends_px"].tolist()
        blocker_ids = self._ids(self._survey.blockers[index])
        return Choke(
            index=index,
            center_px=(x, y),
            ends_px=(tuple(first), tuple(last)),
            width_px=round(math.dist(first, last)),
            is_ramp=self._is_ramp(x // TILE_PX, y // TILE_PX, a, b),
            areas=(a, b),
            blocker_ids=blocker_ids,
            blocked=bool(blocker_ids),
        )

    def _is_ramp(self, x: int, y: int, a: int, b: int) -> bool:
        if self.areas[a].height == self.areas[b].height:
            return False
        near = window(x, y, x, y, RAMP_TILES)
        areas = self.area_tiles[near]
        return len(set((self.map.height[near][(areas == a) | (areas == b)] // 2).tolist())) > 1

    def _ids(self, rows: Bools | Ints) -> tuple[int, ...]:
        return tuple(self._neutrals.ids[rows].tolist())


def _is_full(base: Base) -> bool:
    return bool(base.geyser_ids) and len(base.mineral_ids) >= FULL_BASE_MINERALS


def _without(ids: tuple[int, ...], unit_id: int) -> tuple[int, ...]:
    return tuple(other for other in ids if other != unit_id) if unit_id in ids else ids
