"""Chokes: the stretches of border between two areas, and the neutrals that close them."""

import numpy as np
from numpy.typing import NDArray

from bot.rules.maps import WALK_PX
from bot.runtime.arrays import BoolGrid, IntGrid, Ints, ShortGrid
from bot.runtime.kernels import kernel
from bot.terrain.grids import components, window
from bot.terrain.neutrals import Neutrals

SAME_CHOKE_CELLS = 17
"""A longer break in the border between two areas makes two chokes of it."""
WALL_GAP_PX = 12
"""From the centre of the last open cell to the wall."""

CHOKE = np.dtype([("areas", "i4", 2), ("center_px", "i4", 2), ("ends_px", "i4", (2, 2))])


def find_borders(areas: IntGrid) -> list[IntGrid]:
    """For each choke, a row for each pair of cells that meet in it: x, y, x, y."""
    found = []
    for dx, dy in ((1, 0), (0, 1)):
        here, there = areas[: areas.shape[0] - dx, : areas.shape[1] - dy], areas[dx:, dy:]
        meet = np.flatnonzero((here != there) & (here >= 0) & (there >= 0))
        x, y = np.divmod(meet, here.shape[1])
        found.append(np.stack([x, y, x + dx, y + dy], axis=1))
    contacts = np.concatenate(found).astype(np.int32)
    if not len(contacts):
        return []
    a, b = areas[contacts[:, 0], contacts[:, 1]], areas[contacts[:, 2], contacts[:, 3]]
    pairs = np.minimum(a, b) << 16 | np.maximum(a, b)
    order = np.argsort(pairs, kind="stable")
    contacts, starts = contacts[order], np.zeros(len(contacts), np.int32)
    _gather(contacts, pairs[order], starts)
    return np.split(contacts, np.flatnonzero(starts)[1:])


def describe(
    borders: list[IntGrid], areas: IntGrid, plugs: IntGrid, altitude: ShortGrid, neutrals: Neutrals
) -> tuple[NDArray[np.void], BoolGrid]:
    """A `CHOKE` for each border, and a table [choke, neutral] of what closes it.

    `plugs` labels the patches of open ground that neutrals cover or cut off.
    """
    chokes = np.zeros(len(borders), CHOKE)
    blockers = np.zeros((len(borders), len(neutrals.ids)), np.bool_)
    plug_of = np.array(
        [plugs[neutrals.shadow(n)].max(initial=-1) for n in range(blockers.shape[1])]
    )
    for index, border in enumerate(borders):
        x, y, other_x, other_y = border.T
        plug = np.maximum(plugs[x, y], plugs[other_x, other_y])
        if (plug < 0).any():
            border = border[plug < 0]
        else:
            blockers[index] = np.isin(plug_of, plug)
        pair = sorted((areas[x[0], y[0]], areas[other_x[0], other_y[0]]))
        chokes[index] = (pair, *_shape_px(border, altitude))
    return chokes, blockers


def is_passable(
    pair: tuple[int, int],
    blockers: Ints,
    standing: Ints,
    clear_areas: ShortGrid,
    ground: BoolGrid,
    neutrals: Neutrals,
) -> bool:
    """Whether a small unit can cross where `blockers` stood, while only `standing` are left."""
    boxes = neutrals.cells[blockers]
    left, top = boxes[:, :2].min(axis=0).tolist()
    right, bottom = boxes[:, 2:].max(axis=0).tolist()
    near = window(left, top, right, bottom, margin=2)
    free = neutrals.clear_of(ground, standing)[near]
    areas = clear_areas[near]
    # Only a way through the plug counts: the two areas may also meet at another choke nearby.
    plug = free & (areas < 0)
    sides = (areas == pair[0], areas == pair[1])
    reached = [components(plug | side)[0] for side in sides]
    first, second = (
        np.isin(parts, parts[side]) for parts, side in zip(reached, sides, strict=True)
    )
    return bool((first & second).any())


def _shape_px(border: IntGrid, altitude: ShortGrid) -> tuple[Ints, IntGrid]:
    """The centre, where the border is farthest from the walls, and the two ends."""
    points = (border[:, :2] + border[:, 2:] + 1) * (WALK_PX // 2)
    heights = altitude[border[:, 0], border[:, 1]]
    highest = points[heights == heights.max()]
    center = highest[len(highest) // 2]
    first = points[np.square(points - center).sum(axis=1).argmax()]
    last = points[np.square(points - first).sum(axis=1).argmax()]
    along = last - first if (last != first).any() else (border[0, 2:] - border[0, :2])[::-1]
    to_wall = along * WALL_GAP_PX / np.hypot(*along)
    limit = np.array(altitude.shape) * WALK_PX - 1
    return center, np.rint([first - to_wall, last + to_wall]).clip(0, limit)


@kernel
def _gather(contacts: IntGrid, pairs: Ints, starts: Ints) -> None:
    """Reorder contacts, sorted by pair of areas, into runs of neighbours. Mark each run's start."""
    gathered = 0
    for head in range(len(pairs)):
        if head == gathered:
            starts[head] = 1
            gathered += 1
        for other in range(gathered, len(pairs)):
            if pairs[other] != pairs[head]:
                break
            dx, dy = contacts[other, 0] - contacts[head, 0], contacts[other, 1] - contacts[head, 1]
            if max(abs(dx), abs(dy)) <= SAME_CHOKE_CELLS:
                for column in range(4):
                    moved = contacts[other, column]
                    contacts[other, column] = contacts[gathered, column]
                    contacts[gathered, column] = moved
                gathered += 1
