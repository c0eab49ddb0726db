"""Simulated fights between armies that do not exist yet."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from bot.combat import FIGHTER, Army, simulate
from bot.rules import UnitType, Weapon, units, weapons
from bot.rules.races import forms_of

_FRAMES = 960
_GAP_PX = 448
"""Between the front rows: just beyond the longest range."""
_SPACING_PX = 44
_MIDDLE_PX = 2048
_ENERGY = 150
_FULL_AMMO = 8
HAS_AMMO = units.CAN_PRODUCE & ~units.IS_BUILDING & ~units.REGENERATES
_AMMO_PRICE = 20
PRICE_ARMED = units.VALUE + HAS_AMMO * _FULL_AMMO * _AMMO_PRICE
"""With a load of scarabs or interceptors."""
_DOUBT = 0.08
"""Keeps the measure finite when one side loses nothing."""


def strength_ratio(ours: Army, theirs: Army) -> float:
    """Our strength over theirs, by the square law, from what a fight leaves of each."""
    outcome = simulate(ours, theirs, _FRAMES)
    our_loss, their_loss = (
        1 - min(outcome.end[side] / max(outcome.start[side], 1), 1) ** 2 for side in (0, 1)
    )
    return math.sqrt((their_loss + _DOUBT) / (our_loss + _DOUBT))


def line_up(counts: Mapping[int, int], levels: NDArray[np.int32], side: int, width: int) -> Army:
    """In rows of `width`, dug in, with the shortest range in front. `side` is -1 or 1."""
    forms = {forms_of(kind)[-1]: 0 for kind in counts}
    for kind, count in counts.items():
        forms[forms_of(kind)[-1]] += count
    order = sorted(forms, key=_range_px)
    kinds = np.repeat(np.array(order, np.intp), np.array([forms[k] for k in order], np.intp))
    fighters = np.zeros(len(kinds), FIGHTER)
    rows, columns = np.divmod(np.arange(len(kinds)), width)
    fighters["id"], fighters["type"] = np.arange(len(kinds)), kinds
    fighters["x"] = _MIDDLE_PX + side * (_GAP_PX // 2 + rows * _SPACING_PX)
    fighters["y"] = _MIDDLE_PX + (columns + 1) // 2 * (columns % 2 * 2 - 1) * _SPACING_PX
    fighters["hp"], fighters["shields"] = units.MAX_HP[kinds], units.MAX_SHIELDS[kinds]
    fighters["energy"] = _ENERGY * units.IS_CASTER[kinds]
    fighters["ammo"] = _FULL_AMMO * HAS_AMMO[kinds]
    fighters["burrowed"] = kinds == UnitType.LURKER
    fighters["attacking"] = True
    return Army(fighters, levels)


def _range_px(kind: int) -> float:
    """What has no gun of its own, such as a caster, stands at the back."""
    weapon = min(units.GROUND_WEAPON[kind], units.AIR_WEAPON[kind])
    return float(weapons.RANGE_PX[weapon]) if weapon < Weapon.NONE else math.inf
