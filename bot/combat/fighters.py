"""What goes into a fight, and what comes out."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.runtime.arrays import array_of
from bot.runtime.records import Int32, Record, Records, dtype_of


class Fighter(Record):
    id: Int32
    type: Int32
    x: Int32
    y: Int32
    hp: Int32
    shields: Int32
    energy: Int32  # 0 for a high templar without storm
    cooldown: Int32
    ammo: Int32  # scarabs, interceptors, or a bunker's marines that have no row
    height: Int32  # of the tile: 0, 2 or 4
    hidden: bool  # cloaked or burrowed, and undetected by the other side
    burrowed: bool
    disabled: bool  # a unit in stasis; an unpowered or unfinished building
    stunned: bool  # cannot act but can be hit: lockdown, maelstrom
    stimmed: bool
    under_swarm: bool
    inside: bool  # in the bunker that has the same position
    attacking: bool  # a worker that has left its work to fight
    repairing: bool


FIGHTER = dtype_of(Fighter)
"""The dtype of an army's table: a unit's type, place, health and state."""
Fighters = Annotated[Records[Fighter], array_of(FIGHTER)]


class Army(NamedTuple):
    """One side of a fight."""

    fighters: Any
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
