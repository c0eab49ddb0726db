"""What each unit type adds to troops in the coarse fight model, against a given army."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.assessment import fitted
from bot.assessment.attrition import (
    AIR_DPF,
    CLOAKED,
    COLUMNS,
    FLYING,
    LAYERS,
    LIFE,
    MELEE_CROWD_PX,
    MELEE_DPF,
    RANGED_CROWD_PX,
    RANGED_DPF,
    RAZING_DPF,
    VALUE,
    WALKING,
    Troops,
)
from bot.combat import Profile, matchups, profile
from bot.rules import UnitType, units
from bot.world.query import Units

Table = NDArray[np.float64]
"""A row for each unit type, with the columns of troops."""
Counts = NDArray[Any]
"""How many units there are, by type. Fractions stand for units that may be there."""
Levels = NDArray[np.int32]

IS_DUG_IN = units.type_mask(UnitType.SIEGED_TANK, UnitType.LURKER)
KITED_LOSS = 0.4
"""Of a melee unit's worth, against what can kite it."""
KITING_SPEED = 1.2
"""What kites must be this much faster, to make up for stopping to fire."""
MELEE_PX = 64
_TANKS_SIEGE = 0.6  # the share that is in siege mode by the time that a fight is under way
_BUNKER_CREW_VALUE = 200
_FULL_LIFE = (units.MAX_HP + units.MAX_SHIELDS).astype(np.float64)
_HIDES = units.IS_ALWAYS_CLOAKED | units.type_mask(UnitType.LURKER)
_LAYER = np.where(units.IS_FLYER, FLYING, np.where(_HIDES, CLOAKED, WALKING))
_BY_LAYER = (np.arange(LAYERS)[:, None] == _LAYER).astype(np.float64)
_CAN_BE_HIT = (_FULL_LIFE > 0) & ~units.IS_INVINCIBLE
_TARGETS = (
    (_CAN_BE_HIT & ~units.IS_FLYER, UnitType.GOLIATH),
    (_CAN_BE_HIT & units.IS_FLYER, UnitType.WRAITH),
)
"""The ground and the air, each with a type that stands in if the enemy has nothing there."""


class Ratings:
    """One side's unit types, at the upgrades that both sides have."""

    def __init__(self, levels: Levels, enemy_levels: Levels) -> None:
        self.levels, self.enemy_levels = levels.copy(), enemy_levels.copy()
        self._kill_frames, self._arms = matchups(levels, enemy_levels), profile(levels)
        self.tune(fitted.FIGHTS)

    def allow_for_kiting(self) -> "Ratings":
        """Melee units are slower to kill what can kite them, as nothing does in the simulator."""
        is_kited = kited(self._arms, profile(self.enemy_levels))
        self._kill_frames = np.where(
            is_kited, self._kill_frames / (1 - KITED_LOSS), self._kill_frames
        )
        return self

    def tune(self, numbers: dict[str, Any]) -> None:
        """Take the fitted numbers. A type's `potency` stands for its splash and its overkill."""
        arms, range_px = self._arms, self._arms.ground_range_px
        self._potency = numbers["tempo"] * (1 + numbers["range_gain"] * range_px / 192)
        self._potency *= _by_type(numbers["potency"], 1)
        self._is_melee = (range_px <= MELEE_PX) & (arms.air_dpf == 0)
        spell_life = _by_type(numbers["spell_life"], 0)
        self.takes_part = (arms.ground_dpf + arms.air_dpf > 0) | (spell_life > 0)
        self._plain = table = np.zeros((units.COUNT, COLUMNS))
        table[:, LIFE], table[:, VALUE] = _FULL_LIFE + spell_life, units.VALUE
        table[UnitType.BUNKER, VALUE] += _BUNKER_CREW_VALUE
        depot = UnitType.COMMAND_CENTER
        table[:, RAZING_DPF] = _FULL_LIFE[depot] / self._kill_frames[:, depot]
        table[~units.CAN_ATTACK & units.IS_CASTER, RAZING_DPF] = 0
        table[UnitType.INFESTED_TERRAN, RAZING_DPF] = 0
        crowd = numbers["melee_crowd"] * 0.5 ** (range_px / numbers["crowd_halved_px"])
        crowd_px = units.WIDTH_PX * crowd * (units.CAN_MOVE & ~units.IS_FLYER & (range_px > 0))
        table[:, MELEE_CROWD_PX] = crowd_px * self._is_melee
        table[:, RANGED_CROWD_PX] = crowd_px * ~self._is_melee
        table[~self.takes_part] = 0

    def is_for(self, levels: Levels, enemy_levels: Levels) -> bool:
        return bool((levels == self.levels).all() and (enemy_levels == self.enemy_levels).all())

    def against(self, enemies: Counts) -> Table:
        """Each type's damage goes by how long it takes to kill these, armour and size included."""
        rates = []
        for layer, stand_in in _TARGETS:
            counts = enemies * layer * 1.0
            counts[stand_in] += 0.01
            kinds = counts.nonzero()[0]
            frames = self._kill_frames[:, kinds] @ counts[kinds]
            rates.append(self._potency * (_FULL_LIFE[kinds] @ counts[kinds]) / frames)
        table = self._plain.copy()
        table[:, MELEE_DPF] = rates[0] * self._is_melee
        table[:, RANGED_DPF] = rates[0] * ~self._is_melee
        table[:, AIR_DPF] = rates[1]
        return table


def kited(ours: Profile, theirs: Profile) -> NDArray[np.bool_]:
    """By our type and theirs: whether ours is a melee unit that theirs outruns and outranges."""
    is_melee = (ours.ground_range_px > 0) & (ours.ground_range_px <= MELEE_PX)
    shoots = theirs.ground_range_px > MELEE_PX
    return is_melee[:, None] & shoots & (theirs.speed > KITING_SPEED * ours.speed[:, None])


def troops_of(table: Table, counts: Counts) -> Troops:
    return (_BY_LAYER * counts) @ table


def troops(table: Table, group: Units, weights: NDArray[Any] | None = None) -> Troops:
    """A wounded unit has less life, and its full damage and value."""
    kinds, health = group.type.astype(np.intp), group.health
    counts = np.bincount(kinds, weights, units.COUNT).astype(np.float64)
    healthy = np.bincount(kinds, health if weights is None else health * weights, units.COUNT)
    sieging = _TANKS_SIEGE * counts[UnitType.SIEGE_TANK]
    counts[UnitType.SIEGE_TANK] -= sieging
    counts[UnitType.SIEGED_TANK] += sieging
    found = troops_of(table, counts)
    found[:, LIFE] = _BY_LAYER @ (healthy * table[:, LIFE])
    return found


def one_resource_of(table: Table, shares_by_cost: NDArray[np.float64]) -> Troops:
    found = troops_of(table, shares_by_cost / np.maximum(units.VALUE, 1))
    return found / max(found[:, VALUE].sum(), 1e-9)


def _by_type(numbers: dict[str, float], default: float) -> NDArray[np.float64]:
    found = np.full(units.COUNT, float(default))
    found[[UnitType[name.upper()] for name in numbers]] = list(numbers.values())
    return found
