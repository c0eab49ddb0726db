"""Splits units into the groups that stand together."""

import numpy as np

from bot.runtime.arrays import Ints
from bot.runtime.kernels import kernel
from bot.world.query import Units


def groups_of(units: Units, link_px: int) -> list[Units]:
    """Units within `link_px` of each other share a group. The most costly group comes first."""
    labels = np.full(len(units), -1, np.int32)
    count = _label(units.x, units.y, link_px, labels, np.empty_like(labels))
    return sorted((units.where(labels == label) for label in range(count)), key=lambda g: -g.value)


@kernel
def _label(xs: Ints, ys: Ints, link_px: int, labels: Ints, stack: Ints) -> int:
    count = 0
    for first in range(len(xs)):
        if labels[first] >= 0:
            continue
        labels[first], stack[0], depth = count, first, 1
        while depth:
            depth -= 1
            i = stack[depth]
            for j in range(len(xs)):
                if labels[j] < 0 and (xs[i] - xs[j]) ** 2 + (ys[i] - ys[j]) ** 2 < link_px**2:
                    labels[j], stack[depth] = count, j
                    depth += 1
        count += 1
    return count
