"""The coarse fight model: Lanchester's square law, with layers and crowding.

It takes a microsecond where the fight simulator takes a millisecond, and is fitted to it by
`scripts/fit_fights.py`. Strength and the search's playouts both go by it.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from bot.runtime.arrays import array_of
from bot.runtime.kernels import kernel, subroutine

# Troops are a table of sums over units: a row for each way of being hit, and these columns.
WALKING, FLYING, CLOAKED = range(LAYERS := 3)
(
    LIFE,
    VALUE,
    RANGED_DPF,
    MELEE_DPF,
    AIR_DPF,
    RAZING_DPF,
    RANGED_CROWD_PX,
    MELEE_CROWD_PX,
) = range(COLUMNS := 8)
Troops = Annotated[NDArray[np.float64], array_of(np.float64, 2)]

OPEN_PX = 1024
"""The front on open ground."""
ROUND_FRAMES = 80
_CHOKE_FRONT = 5.0  # a force fights on a front of this many times the width of its choke


@subroutine
def choke_front_px(width_px: float) -> float:
    return min(_CHOKE_FRONT * width_px, OPEN_PX)


@subroutine
def total(troops: Any, column: int) -> float:
    return troops[WALKING, column] + troops[FLYING, column] + troops[CLOAKED, column]


@subroutine
def kill_shares(
    shooters: Any, targets: Any, detects: bool, front_px: float, share: float
) -> tuple[float, float, float]:
    """The share of each layer of the targets that one round of fire kills.

    Melee units crowd each other, and so do ranged ones, but one rank fires over the other.
    """
    ground_life = targets[WALKING, LIFE] + targets[CLOAKED, LIFE] * detects
    air_life = targets[FLYING, LIFE]
    ranged_dpf = total(shooters, RANGED_DPF) * (ground_life > 0)
    ranged_dpf *= front_px / (front_px + total(shooters, RANGED_CROWD_PX))
    melee_dpf = total(shooters, MELEE_DPF) * (ground_life > 0)
    melee_dpf *= front_px / (front_px + total(shooters, MELEE_CROWD_PX))
    air_dpf = total(shooters, AIR_DPF) * (air_life > 0)
    # The units that can hit both divide their fire.
    upward = min(ranged_dpf, air_dpf) * air_life / (air_life + ground_life + 1e-6)
    downward = min(ranged_dpf, air_dpf) - upward
    walking = (melee_dpf + ranged_dpf - upward) * share * ROUND_FRAMES / (ground_life + 1e-6)
    flying = (air_dpf - downward) * share * ROUND_FRAMES / (air_life + 1e-6)
    return walking, flying, walking * detects


@subroutine
def value_share(troops: Any, shares: Any) -> float:
    """What shares by layer come to, as a share of the troops' value."""
    lost = 0.0
    for layer in range(LAYERS):
        lost += min(shares[layer], 2.0) * troops[layer, VALUE]
    return lost / (total(troops, VALUE) + 1e-6)


@subroutine
def dwindled(dying: float) -> float:
    """The share of its fire that a side delivers in a round in which this share of it dies."""
    return 1 - dying / 2 if dying < 1 else 0.5 / dying


@subroutine
def thin_out(troops: Any, walking: float, flying: float, cloaked: float) -> None:
    """Keep these shares of the layers."""
    for column in range(COLUMNS):
        troops[WALKING, column] *= walking
        troops[FLYING, column] *= flying
        troops[CLOAKED, column] *= cloaked


@kernel
def strength_ratio(ours: Troops, theirs: Troops, we_detect: bool, they_detect: bool) -> float:
    """How many times as strong we are in the open. By the square law, 2 wins with 87% left."""
    slow = 1e-3  # so that no layer is wiped out within the round
    their_loss = value_share(theirs, kill_shares(ours, theirs, we_detect, OPEN_PX, slow))
    our_loss = value_share(ours, kill_shares(theirs, ours, they_detect, OPEN_PX, slow))
    return np.sqrt((their_loss + 1e-12) / (our_loss + 1e-12))


@kernel
def fight_out(ours: Troops, theirs: Troops, detects: bool, front_px: float, rounds: int) -> None:
    """Leave in the tables what survives when we attack on a front of this width."""
    for _ in range(rounds):
        to_them = kill_shares(ours, theirs, detects, front_px, 1.0)
        to_us = kill_shares(theirs, ours, detects, OPEN_PX, 1.0)
        our_fire = dwindled(value_share(ours, to_us))
        their_fire = dwindled(value_share(theirs, to_them))
        suffer(ours, to_us, their_fire)
        suffer(theirs, to_them, our_fire)


@subroutine
def suffer(troops: Any, shares: Any, times: float) -> None:
    thin_out(
        troops,
        max(1 - shares[WALKING] * times, 0.0),
        max(1 - shares[FLYING] * times, 0.0),
        max(1 - shares[CLOAKED] * times, 0.0),
    )
