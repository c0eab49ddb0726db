"""What real enemies make of a fight that the simulator's, which only attack-move, do not.

`scripts/fit_verdicts.py` fits the weights to the battles of recorded games.
"""

import math

import numpy as np
from numpy.typing import NDArray

from bot.assessment import fitted
from bot.assessment.ratings import KITING_SPEED, MELEE_PX
from bot.rules import TILE_PX, units
from bot.world.query import IS_SOLDIER, Units
from bot.world.world import World

FEATURES = ("kited", "fast", "outranging", "reserves", "prey")
WEIGHTS = np.array([fitted.VERDICTS[name] for name in FEATURES])
_SIEGE_RANGE_PX = 6.5 * TILE_PX
_ARMY_FLOOR = 500
_PREY_PX, _FULL_LINE = 10 * TILE_PX, 10


def allowance(world: World, ours: Units, theirs: Units) -> float:
    """To add to the simulator's `advantage`, for a fight that we choose."""
    return float(WEIGHTS @ features(world, ours, theirs))


def features(world: World, ours: Units, theirs: Units) -> NDArray[np.float64]:
    """Shares of the two sides by cost, and what lies behind the fight."""
    soldiers, their_value = ours.that(IS_SOLDIER), max(theirs.value, 1)
    if not (soldiers and theirs):
        return np.zeros(len(FEATURES))
    is_melee = (soldiers.ground_range > 0) & (soldiers.ground_range <= MELEE_PX)
    is_fast = theirs.speed > KITING_SPEED * soldiers.speed.mean()
    fast = theirs.where(is_fast & (theirs.ground_range > MELEE_PX)).value / their_value
    known = world.remembered_enemies.that(IS_SOLDIER).value
    reserves = math.log((world.army.value + _ARMY_FLOOR) / (known + _ARMY_FLOOR))
    workers = world.enemies.that(units.IS_WORKER).near(theirs.center, _PREY_PX)
    return np.array(
        [
            fast * soldiers.where(is_melee).value / max(soldiers.value, 1),
            fast,
            theirs.where(theirs.ground_range > _SIEGE_RANGE_PX).value / their_value,
            min(max(reserves, -1), 1),
            min(len(workers) / _FULL_LINE, 1),
        ]
    )
