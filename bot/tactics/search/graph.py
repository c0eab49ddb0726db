"""The map as a graph of bases, chokes and areas, with the shortest way between any two."""

import itertools
import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from bot.assessment.attrition import OPEN_PX
from bot.rules import TILE_PX, Point
from bot.runtime.arrays import FloatGrid
from bot.runtime.kernels import kernel, subroutine
from bot.tactics.search.state import MAX_NODES, NONE, Record, record, records_of
from bot.terrain import Choke, Terrain

NO_WAY_PX = 1e6
_SAME_PLACE_PX = 8 * TILE_PX
_LEG_SAMPLES = 24
_FLAK_DETOUR = 40  # times the length of a stretch under one point of damage a frame
FLANK_COSINE = 0.4
"""Of the least angle between two approaches that makes one a flank."""
_LONGEST_FLANK_PX = 64 * TILE_PX  # beyond the direct way

NODE = record("x y width_px across_x across_y dearness", "node height closed")
"""A choke's `across` is square to the line between its ends. Other nodes have none.

`dearness` is how many times stronger than it looks the enemy has proved there.
"""
GRAPH = record(
    "",
    "count",
    nodes=(NODE, (MAX_NODES,)),
    walk_px=(np.float32, (MAX_NODES, MAX_NODES)),
    hop=(np.uint8, (MAX_NODES, MAX_NODES)),
)
"""`hop[a, b]` is the node after a on the way to b. No way crosses a blocked choke."""
Graphs = Annotated[NDArray[np.void], records_of(GRAPH)]


class Graph:
    """A base's node has the base's index. The chokes follow, and then the areas without a base."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        places = _places(terrain)
        self.fits = 0 < len(places) <= MAX_NODES
        """False on a map with no ground or too many places, which the search leaves alone."""
        places = places if self.fits else []
        self.points_px = [point for point, _ in places]
        self.areas = [areas for _, areas in places]
        self.arrays = np.zeros(1, GRAPH)
        self.arrays["count"] = len(places)
        self._take_views()
        self._in_area: dict[int, list[int]] = {}
        self._closed = list(terrain.chokes) if self.fits else []
        for node, ((x, y), areas) in enumerate(places):
            height = terrain.map.height[x // TILE_PX, y // TILE_PX] // 2
            self.nodes[node] = x, y, OPEN_PX, 0, 0, 1, node, height, False
            for area in areas:
                self._in_area.setdefault(area, []).append(node)
        for choke in self._closed:
            gap, ((x1, y1), (x2, y2)) = self.nodes[self.node_of(choke)], choke.ends_px
            gap["width_px"] = min(max(choke.width_px, 48), OPEN_PX)
            gap["across_x"], gap["across_y"] = y1 - y2, x2 - x1
        self._link()
        self.follow_terrain()

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickle makes copies of views."""
        vars(self).update(state)
        self._take_views()

    def _take_views(self) -> None:
        count = len(self.points_px)
        self.nodes = self.arrays["nodes"][0, :count]
        self.walk_px = self.arrays["walk_px"][0, :count, :count]
        self.hop = self.arrays["hop"][0, :count, :count]

    def node_of(self, choke: Choke) -> int:
        return len(self._terrain.bases) + choke.index

    def choke_at(self, node: int) -> Choke | None:
        index = node - len(self._terrain.bases)
        return self._terrain.chokes[index] if 0 <= index < len(self._terrain.chokes) else None

    def node_at(self, point_px: Point) -> int:
        """The nearest node of the point's own area."""
        if point_px not in self._nodes_at:
            nodes = self._in_area.get(self._terrain.area_at(point_px)) or range(len(self.nodes))
            closed, points_px = self.nodes["closed"].tolist(), self.points_px
            found = min(nodes, key=lambda n: (closed[n], math.dist(points_px[n], point_px)))
            self._nodes_at[point_px] = found
        return self._nodes_at[point_px]

    def path(self, start: int, goal: int) -> list[int]:
        """Both ends included. Empty if there is no way."""
        if self.walk_px[start, goal] >= NO_WAY_PX:
            return []
        nodes = [start]
        while nodes[-1] != goal:
            nodes.append(int(self.hop[nodes[-1], goal]))
        return nodes

    def detour(self, start: int, goal: int, avoid_px: Point, clearance_px: float) -> int:
        """The node that makes the shortest way which keeps clear of a point, or NONE."""
        return _detour(self.arrays, start, goal, avoid_px[0], avoid_px[1], clearance_px)

    def flank(self, start: int, target_px: Point, clearance_px: float) -> int:
        """The node that makes the shortest way to come at a target from another side, or NONE."""
        return _flank(self.arrays, start, self.node_at(target_px), *target_px, clearance_px)

    def stopover(self, start_px: Point, goal_px: Point, flak: FloatGrid) -> int:
        """The node that makes the safest flight in two straight legs, or NONE to fly direct."""
        turns = np.array([start_px, *self.points_px])
        along = np.linspace(0, 1, _LEG_SAMPLES)[:, None, None]
        cost = np.zeros(len(turns))
        for end in np.array([start_px, goal_px]):
            x, y = ((turns + along * (end - turns)) // TILE_PX).astype(int).T
            cost += np.hypot(*(end - turns).T) * (1 + _FLAK_DETOUR * flak[x, y].mean(axis=1))
        best = int(cost.argmin())
        return best - 1 if cost[best] < 0.9 * cost[0] else NONE

    def follow_terrain(self) -> None:
        """Let ways cross the chokes that have opened."""
        self._nodes_at: dict[Point, int] = {}
        for choke in self._closed:
            if not choke.blocked:
                _open(self.arrays, self.node_of(choke))
        self._closed = [choke for choke in self._closed if choke.blocked]
        self.nodes["closed"] = False
        self.nodes["closed"][[self.node_of(choke) for choke in self._closed]] = True

    def _link(self) -> None:
        self.walk_px[:] = NO_WAY_PX
        self.hop[:] = np.arange(len(self.nodes))
        np.fill_diagonal(self.walk_px, 0)
        for nodes in self._in_area.values():
            for a, b in itertools.combinations(nodes, 2):
                ends = self.points_px[a], self.points_px[b]
                walk_px, straight_px = self._terrain.ground_distance_px(*ends), math.dist(*ends)
                if any((choke := self.choke_at(node)) and choke.blocked for node in (a, b)):
                    walk_px = straight_px  # its middle may count as lying on the far side
                self.walk_px[a, b] = self.walk_px[b, a] = min(walk_px, 2 * straight_px) + 1
        for node in range(len(self.nodes)):
            if self.choke_at(node) is None:
                _open(self.arrays, node)


def _places(terrain: Terrain) -> list[tuple[Point, tuple[int, ...]]]:
    """Each node's point, and the areas that it belongs to."""
    places: list[tuple[Point, tuple[int, ...]]] = [(b.center_px, (b.area,)) for b in terrain.bases]
    places += [(choke.center_px, choke.areas) for choke in terrain.chokes]
    for area in terrain.areas:
        bases_px = (terrain.bases[base].center_px for base in area.bases)
        if all(math.dist(area.center_px, base_px) > _SAME_PLACE_PX for base_px in bases_px):
            places.append((area.center_px, (area.index,)))
    return places


@kernel
def _open(graphs: Graphs, node: int) -> None:
    """Let ways pass through a node: one round of Floyd and Warshall's algorithm."""
    walk_px, hop, count = graphs[0].walk_px, graphs[0].hop, graphs[0].count
    for a in range(count):
        for b in range(count):
            if walk_px[a, node] + walk_px[node, b] < walk_px[a, b]:
                walk_px[a, b], hop[a, b] = walk_px[a, node] + walk_px[node, b], hop[a, node]


@subroutine
def _keeps_clear(graph: Record, start: int, goal: int, x: float, y: float, gap_px: float) -> bool:
    if graph.nodes[goal].closed:
        return False
    while start != goal:
        a = graph.nodes[start]
        start = int(graph.hop[start, goal])
        dx, dy = graph.nodes[start].x - a.x, graph.nodes[start].y - a.y
        along = min(max(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy + 1), 0.0), 1.0)
        if (a.x + along * dx - x) ** 2 + (a.y + along * dy - y) ** 2 < gap_px * gap_px:
            return False
    return True


@kernel
def _detour(graphs: Graphs, start: int, goal: int, x: float, y: float, gap_px: float) -> int:
    graph, best, best_px = graphs[0], NONE, NO_WAY_PX
    for via in range(graph.count):
        walk_px = graph.walk_px[start, via] + graph.walk_px[via, goal]
        if (
            walk_px < best_px
            and _keeps_clear(graph, start, via, x, y, gap_px)
            and _keeps_clear(graph, via, goal, x, y, gap_px)
        ):
            best, best_px = via, walk_px
    return best


@subroutine
def _approach(graph: Record, start: int, goal: int, x: float, y: float) -> tuple[float, float]:
    """The direction from a point to where a way last stands clear of it."""
    dx = dy = 0.0
    while True:
        node = graph.nodes[start]
        gap_px = math.sqrt((node.x - x) ** 2 + (node.y - y) ** 2)
        if gap_px > _SAME_PLACE_PX and (start != goal or dx == dy == 0):
            dx, dy = (node.x - x) / gap_px, (node.y - y) / gap_px
        if start == goal:
            return dx, dy
        start = int(graph.hop[start, goal])


@kernel
def _flank(graphs: Graphs, start: int, target: int, x: float, y: float, gap_px: float) -> int:
    graph, best = graphs[0], NONE
    best_px = min(graph.walk_px[start, target] + _LONGEST_FLANK_PX, NO_WAY_PX)
    front_x, front_y = _approach(graph, start, target, x, y)
    for via in range(graph.count):
        walk_px = graph.walk_px[start, via] + graph.walk_px[via, target]
        if walk_px < best_px and _keeps_clear(graph, start, via, x, y, gap_px):
            dx, dy = _approach(graph, via, target, x, y)
            if via != start and dx * front_x + dy * front_y < FLANK_COSINE:
                best, best_px = via, walk_px
    return best
