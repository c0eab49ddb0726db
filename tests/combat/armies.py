import numpy as np

from bot.combat import FIGHTER, Army
from bot.rules import units, upgrades


def column(kind, count, x, y=2000, spacing_px=36, **state):
    """Units at full health, side by side across the line of battle."""
    fighters = np.zeros(count, FIGHTER)
    fighters["type"], fighters["x"] = kind, x
    fighters["y"] = y + spacing_px * (np.arange(count) - (count - 1) / 2)
    fighters["hp"], fighters["shields"] = units.MAX_HP[kind], units.MAX_SHIELDS[kind]
    for field, value in state.items():
        fighters[field] = value
    return fighters


def army(*columns, levels=None):
    table = np.zeros(upgrades.COUNT, np.int32)
    for upgrade, level in (levels or {}).items():
        table[upgrade] = level
    return Army(np.concatenate([np.zeros(0, FIGHTER), *columns], dtype=FIGHTER), table)
