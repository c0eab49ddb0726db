"""What goes into a fight, and what comes out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

FIGHTER = np.dtype(
    [
        ("id", np.int32),
        ("type", np.int32),
        ("x", np.int32),
        ("y", np.int32),
        ("hp", np.int32),
        ("shields", np.int32),
        ("energy", np.int32),  # 0 for a high templar without storm
        ("cooldown", np.int32),
        ("ammo", np.int32),  # scarabs, interceptors, or a bunker's marines that have no row
        ("height", np.int32),  # of the tile: 0, 2 or 4
        ("hidden", np.bool_),  # cloaked or burrowed, and undetected by the other side
        ("burrowed", np.bool_),
        ("disabled", np.bool_),  # a unit in stasis; an unpowered or unfinished building
        ("stunned", np.bool_),  # cannot act but can be hit: lockdown, maelstrom
        ("stimmed", np.bool_),
        ("under_swarm", np.bool_),
        ("inside", np.bool_),  # in the bunker that has the same position
        ("attacking", np.bool_),  # a worker that has left its work to fight
        ("repairing", np.bool_),
    ],
    align=True,
)


class Army(NamedTuple):
    fighters: NDArray[np.void]
    """An array of `FIGHTER`."""
    levels: NDArray[np.int32]
    """The owner's upgrade levels, indexed by `Upgrade`."""


class Gap(NamedTuple):
    """A choke between the two armies."""

    center_px: tuple[float, float]
    width_px: float


class Outcome(NamedTuple):
    """Pairs are (ours, theirs). A unit's value is its cost times the share of its health left."""

    start: tuple[float, float]
    end: tuple[float, float]
    our_health: NDArray[np.float64] = np.zeros(0)
    """The hit points plus shields left to each fighter; 0 for the dead."""
    their_health: NDArray[np.float64] = np.zeros(0)
    bystanders: tuple[float, float] = (0.0, 0.0)
    """The part of `start` that neither fights nor heals, such as most buildings."""
