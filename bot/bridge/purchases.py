"""What a command costs, and whether the game took it."""

from typing import Any, NamedTuple

import numpy as np

from bot.bridge.codes import Do
from bot.bridge.observation import UnitRows
from bot.bridge.writer import Command
from bot.rules import TILE_PX, Race, Tech, UnitType, Upgrade, techs, units, upgrades

IS_MORPHED = (units.RACE == Race.ZERG) & (units.RACE[units.BUILDER] == Race.ZERG)
"""By type: made out of another unit, which it replaces."""
IS_MORPHED[UnitType.INFESTED_TERRAN] = False
_SUPPLY_FREED = np.where(IS_MORPHED, units.SUPPLY[units.BUILDER], 0)
_SUPPLY_NEEDED = np.maximum(0, units.SUPPLY * (1 + units.IS_PAIR) - _SUPPLY_FREED)


class Price(NamedTuple):
    minerals: int
    gas: int
    supply: int = 0


def price_of(what: UnitType | Tech | Upgrade, level: int = 0) -> Price:
    """`level` is the one that an upgrade has already reached.

    The supply is that of both of a pair, and for a morph only what the new form adds.
    """
    if isinstance(what, Tech):
        return Price(int(techs.MINERALS[what]), int(techs.GAS[what]))
    if isinstance(what, Upgrade):
        return Price(upgrades.MINERALS[what][level], upgrades.GAS[what][level])
    return Price(int(units.MINERALS[what]), int(units.GAS[what]), int(_SUPPLY_NEEDED[what]))


def command_price(command: Command, levels: Any) -> Price | None:
    """None for an upgrade that has no further level. `levels` are ours, by `Upgrade`."""
    what = command.extra
    if command.do == Do.RESEARCH:
        return price_of(Tech(what))
    if command.do != Do.UPGRADE:
        return price_of(UnitType(what))
    level = int(levels[what])
    return price_of(Upgrade(what), level) if level < upgrades.LEVELS[what] else None


def took_effect(command: Command, row: Any, rows: UnitRows) -> bool:
    """Whether a purchase shows in its buyer's `row`, or among all `rows`, after the latency."""
    do, what = command.do, command.extra
    if do == Do.RESEARCH:
        return row["tech"] == what
    if do == Do.UPGRADE:
        return row["upgrade"] == what
    if what in (row["build_type"], row["type"]):  # a morphing building has its new type at once
        return True
    if do == Do.BUILD:
        x = command.x * TILE_PX + units.TILES_WIDE[what] * TILE_PX // 2
        y = command.y * TILE_PX + units.TILES_HIGH[what] * TILE_PX // 2
        return bool(np.any((rows["type"] == what) & (rows["x"] == x) & (rows["y"] == y)))
    if do == Do.BUILD_ADDON:
        return row["addon"] >= 0 or row["constructing"]
    if units.BUILDER[what] == UnitType.LARVA and units.IS_DEPOT[row["type"]]:
        return bool(np.any(rows["build_type"] == what))  # the server chose one of its larvae
    return do == Do.TRAIN and row["queue_length"] > 0
