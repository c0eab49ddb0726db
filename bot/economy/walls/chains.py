"""Chains of buildings from one cliff to another, with no gap but the door.

The cliffs and every possible building are the nodes of a graph. An arm is a cliff and the nodes
that hang tightly from it in a row. A chain is two arms, whose tips are a door apart.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from bot.economy.sites import Footprint
from bot.economy.walls.geometry import Boxes, boxes_of, gap_px, narrowest
from bot.rules import TILE_PX, WALK_PX, Point, units
from bot.runtime.arrays import BoolGrid, FloatGrid, Floats, IntGrid, Ints
from bot.runtime.kernels import kernel

_JOINED_PX = 16
"""Fixed obstacles that are nearer than this are one cliff."""
_LEAST_CLIFF_CELLS = 16
_MOST_ARM_NODES = 5
_MOST_ARMS = 3000
_MOST_CHAINS = 20_000
_BEST_DOOR_PX = 44
_DISTANCE_COST = 0.1
"""For each pixel from the door to the choke, in pixels of door."""


class Chain(NamedTuple):
    pieces: list[Footprint]
    cliffs: tuple[int, int]
    """Chains between the same two cliffs mostly stand or fall together."""
    arms: tuple[tuple[int, ...], tuple[int, ...]]


class Graph:
    def __init__(
        self, fixed: Boxes, candidates: list[Footprint], choke_px: Point, costs: Mapping[int, float]
    ) -> None:
        """`fixed` is the rim of the cliffs, and the neutrals. `costs` is by type of piece."""
        labels = np.full(len(fixed), -1, np.int32)
        self._cliff_count = cliffs = _join(fixed, labels)
        self._candidates = candidates
        self._boxes = np.concatenate([fixed, boxes_of(candidates)])
        self._nodes = np.concatenate([labels, np.arange(len(candidates), dtype=np.int32) + cliffs])
        count = cliffs + len(candidates)
        self._gaps = np.full((count, count), 9999, np.int32)
        _measure(self._boxes, self._nodes, len(fixed), _tile_boxes(candidates), self._gaps)
        sizes = np.bincount(labels.astype(np.intp), minlength=cliffs)
        self._roots = np.flatnonzero(sizes >= _LEAST_CLIFF_CELLS).tolist()
        self._kinds = [-1] * cliffs + [kind for kind, _ in candidates]
        self._costs = [costs.get(kind, 0.0) for kind in self._kinds]
        middles = (self._boxes[:, :2] + self._boxes[:, 2:]) / 2 - choke_px
        self._remoteness = np.full(count, np.inf, np.float32)
        np.minimum.at(self._remoteness, self._nodes.astype(np.intp), np.hypot(*middles.T))

    def chains(
        self, stock: Counter[int], tight_px: int, door_px: tuple[int, int]
    ) -> Iterator[Chain]:
        """The best first. `stock` is how many of each type there are to use."""
        arms = self._arms(stock, tight_px)
        if not arms:
            return
        padded = np.array([(*arm, *arm[-1:] * _MOST_ARM_NODES)[:_MOST_ARM_NODES] for arm in arms])
        kinds = np.array(self._kinds)[padded]
        is_new = np.arange(_MOST_ARM_NODES) < np.array([len(arm) for arm in arms])[:, None]
        shares = np.stack([((kinds == k) & is_new).sum(1) / n for k, n in stock.items()], axis=1)
        costs = (np.array(self._costs)[padded] * is_new).sum(axis=1)
        costs += _DISTANCE_COST / 2 * self._remoteness[padded].max(axis=1)
        pairs, ranks = np.empty((_MOST_CHAINS, 2), np.int32), np.empty(_MOST_CHAINS, np.float32)
        arguments = padded.astype(np.int32), shares.astype(np.float32), costs.astype(np.float32)
        count = _pair(self._gaps, *arguments, *door_px, pairs, ranks)
        for i, j in pairs[ranks[:count].argsort(kind="stable")].tolist():
            nodes = [node - self._cliff_count for node in arms[i] + arms[j]]
            pieces = [self._candidates[node] for node in nodes if node >= 0]
            yield Chain(pieces, (arms[i][0], arms[j][0]), (arms[i], arms[j]))

    def door(self, chain: Chain) -> tuple[int, tuple[Point, Point]]:
        """Its width, and a line across it."""
        a, b = (self._boxes[self._nodes == arm[-1]] for arm in chain.arms)
        return narrowest(a, b)

    def gaps_px(self, chain: Chain) -> list[int]:
        """From one cliff to the other, the door among them."""
        nodes = [*chain.arms[0], *reversed(chain.arms[1])]
        return [int(gap) for gap in self._gaps[nodes[:-1], nodes[1:]]]

    def _arms(self, stock: Counter[int], tight_px: int) -> list[tuple[int, ...]]:
        """The shortest first."""
        gaps, kinds, roots = self._gaps, self._kinds, self._roots
        is_tight = (gaps >= 0) & (gaps < tight_px)
        arms: list[tuple[int, ...]] = [(root,) for root in roots]
        for arm in arms:
            if len(arms) >= _MOST_ARMS or len(arm) == _MOST_ARM_NODES:
                break
            fits = is_tight[arm[-1]]
            for earlier in arm[:-1]:  # a node that touches an earlier one makes the tip needless
                fits = fits & (gaps[earlier] >= tight_px)
            used = [kinds[node] for node in arm]
            for node in np.flatnonzero(fits).tolist():
                kind = kinds[node]
                if node not in arm and (kind < 0 or used.count(kind) < stock[kind]):
                    arms.append((*arm, node))
        return arms[:_MOST_ARMS]


def rim(walkable: BoolGrid, center_px: Point, radius_px: int) -> Boxes:
    """The unwalkable cells near a point that touch walkable ones, the map's edge among them."""
    left, top = ((c - radius_px) // WALK_PX for c in center_px)
    side = 2 * radius_px // WALK_PX
    window = np.zeros((side + 2, side + 2), np.bool_)
    x0, y0 = max(left - 1, 0), max(top - 1, 0)
    part = walkable[x0 : left + side + 1, y0 : top + side + 1]
    window[x0 - left + 1 :, y0 - top + 1 :][: part.shape[0], : part.shape[1]] = part
    beside = window[2:, 1:-1] | window[:-2, 1:-1] | window[1:-1, 2:] | window[1:-1, :-2]
    cells = (np.argwhere(beside & ~window[1:-1, 1:-1]) + np.array([left, top])) * WALK_PX
    return np.hstack([cells, cells + WALK_PX]).astype(np.int32, order="C")


def _tile_boxes(footprints: list[Footprint]) -> Boxes:
    rows = [
        (x, y, x + units.TILES_WIDE[kind], y + units.TILES_HIGH[kind])
        for kind, (x, y) in footprints
    ]
    return np.array(rows, np.int32).reshape(-1, 4) * TILE_PX


@kernel
def _join(boxes: Boxes, labels: Ints) -> int:
    """Number the groups of boxes that nothing passes between, and return how many there are."""
    stack, count = np.empty(len(boxes), np.int32), 0
    for first in range(len(boxes)):
        if labels[first] >= 0:
            continue
        labels[first], stack[0], depth = count, first, 1
        while depth:
            depth -= 1
            box = boxes[stack[depth]]
            for other in range(first + 1, len(boxes)):
                if labels[other] < 0 and gap_px(box, boxes[other]) < _JOINED_PX:
                    labels[other], stack[depth] = count, other
                    depth += 1
        count += 1
    return count


@kernel
def _measure(boxes: Boxes, nodes: Ints, fixed: int, tiles: Boxes, gaps: IntGrid) -> None:
    """The gap between each two nodes, or -1 for buildings that would share a tile."""
    for i in range(len(boxes)):
        box, row = boxes[i], gaps[nodes[i]]
        for j in range(i):
            gap = gap_px(box, boxes[j])
            if j >= fixed and gap_px(tiles[i - fixed], tiles[j - fixed]) < 0:
                gap = -1
            row[nodes[j]] = min(row[nodes[j]], gap)
    for i in range(len(gaps)):
        for j in range(i):
            gaps[i, j] = gaps[j, i] = min(gaps[i, j], gaps[j, i])
        gaps[i, i] = -1


@kernel
def _pair(
    gaps: IntGrid,
    arms: IntGrid,
    shares: FloatGrid,
    costs: Floats,
    least_px: int,
    most_px: int,
    pairs: IntGrid,
    ranks: Floats,
) -> int:
    """List the arms that make a chain. `shares` is how much of the stock of each type one uses."""
    count = 0
    for j in range(len(arms)):
        from_tip = gaps[arms[j, -1]]
        for i in range(j):
            door = from_tip[arms[i, -1]]
            if not least_px <= door <= most_px or count == len(pairs):
                continue
            fits = True
            for kind in range(shares.shape[1]):
                fits &= shares[i, kind] + shares[j, kind] < 1.001
            for a in arms[i]:
                for b in arms[j]:
                    fits &= gaps[a, b] >= door
            if fits:
                pairs[count, 0], pairs[count, 1] = i, j
                ranks[count] = costs[i] + costs[j] + abs(door - _BEST_DOOR_PX)
                count += 1
    return count
