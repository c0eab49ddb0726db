"""What each unit type adds to a force, against the army that the other side has."""

import numpy as np
from numpy.typing import NDArray

from bot.combat import matchups, profile
from bot.rules import UnitType, units
from bot.tactics.search.state import (
    AIR_DPF,
    CLOAKED,
    COLUMNS,
    CROWD_PX,
    FLYING,
    GROUND_DPF,
    LAYERS,
    LIFE,
    RAZING_DPF,
    VALUE,
    WALKING,
)
from bot.world import Units

Table = NDArray[np.float64]
Levels = NDArray[np.int32]

# Fitted to the fight simulator: `scripts/bench_search.py combat` checks the fit.
_TEMPO = 1.13
"""Scales the damage of a melee unit that has the front to itself."""
_RANGE_GAIN = 0.17
"""What each 192 pixels of range add to that."""
_MELEE_CROWD = 10.5
"""The front that a melee unit needs, in its own widths."""
_CROWD_HALVED_PX = 60.0
"""Each step of this much range halves it."""
_POTENCY = {
    UnitType.SIEGED_TANK: 2.7,
    UnitType.REAVER: 3.0,
    UnitType.LURKER: 2.8,
    UnitType.ARCHON: 2.8,
    UnitType.FIREBAT: 2.7,
    UnitType.MUTALISK: 2.0,
    UnitType.CORSAIR: 2.2,
    UnitType.ZEALOT: 1.2,
    UnitType.ZERGLING: 0.75,
    UnitType.ULTRALISK: 0.7,
    UnitType.DARK_TEMPLAR: 0.8,
    UnitType.CARRIER: 0.75,
    UnitType.BUNKER: 0.8,
    UnitType.PHOTON_CANNON: 0.75,
    UnitType.SUNKEN_COLONY: 0.65,
    # Estimates: the fitted fights had none of these.
    UnitType.VALKYRIE: 2.2,
    UnitType.SCOURGE: 0.3,
    UnitType.HIGH_TEMPLAR: 0.6,
}
"""Splash, overkill, and weapons that cannot keep firing."""
_TANKS_SIEGE = 0.6  # the share that is in siege mode by the time that a fight is under way
_MEDIC_LIFE = 200
_BUNKER_CREW_VALUE = 200
_FULL_LIFE = (units.MAX_HP + units.MAX_SHIELDS).astype(np.float64)
_DIGS_IN = units.IS_ALWAYS_CLOAKED | units.type_mask(UnitType.LURKER)
_LAYER = np.where(units.IS_FLYER, FLYING, np.where(_DIGS_IN, CLOAKED, WALKING))
_BY_LAYER = (np.arange(LAYERS)[:, None] == _LAYER).astype(np.float64)
_STAND_INS = {GROUND_DPF: UnitType.DRAGOON, AIR_DPF: UnitType.WRAITH}


class Arsenal:
    """One side's unit types, at the upgrades that both sides have."""

    def __init__(self, levels: Levels, enemy_levels: Levels) -> None:
        self.levels, self.enemy_levels = levels.copy(), enemy_levels.copy()
        self._kill_frames, arms = matchups(levels, enemy_levels), profile(levels)
        self.speed = arms.speed
        self._potency = _TEMPO * (1 + _RANGE_GAIN * arms.ground_range_px / 192)
        self._potency[list(_POTENCY)] *= list(_POTENCY.values())
        self.takes_part = (arms.ground_dpf + arms.air_dpf > 0) | units.type_mask(UnitType.MEDIC)
        self._table = table = np.zeros((units.COUNT, COLUMNS))
        table[:, LIFE], table[:, VALUE] = _FULL_LIFE, units.VALUE
        table[UnitType.MEDIC, LIFE] += _MEDIC_LIFE
        table[UnitType.BUNKER, VALUE] += _BUNKER_CREW_VALUE
        depot = UnitType.COMMAND_CENTER
        table[:, RAZING_DPF] = _FULL_LIFE[depot] / self._kill_frames[:, depot]
        table[[UnitType.HIGH_TEMPLAR, UnitType.INFESTED_TERRAN], RAZING_DPF] = 0
        walks = units.CAN_MOVE & ~units.IS_FLYER
        crowd = _MELEE_CROWD * 0.5 ** (arms.ground_range_px / _CROWD_HALVED_PX)
        table[:, CROWD_PX] = units.WIDTH_PX * crowd * walks
        table[~self.takes_part] = 0

    def is_for(self, levels: Levels, enemy_levels: Levels) -> bool:
        return bool((levels == self.levels).all() and (enemy_levels == self.enemy_levels).all())

    def face(self, enemy_counts: NDArray[np.floating | np.integer]) -> None:
        """Rate each type's damage by how long it takes to kill these, armour and size included."""
        for column, layer in ((GROUND_DPF, ~units.IS_FLYER), (AIR_DPF, units.IS_FLYER)):
            counts = enemy_counts * (layer & (_FULL_LIFE > 0) & ~units.IS_INVINCIBLE) * 1.0
            counts[_STAND_INS[column]] += 0.01
            kinds = counts.nonzero()[0]
            frames = self._kill_frames[:, kinds] @ counts[kinds]
            self._table[:, column] = self._potency * (_FULL_LIFE[kinds] @ counts[kinds]) / frames

    def disarm(self, kind: UnitType) -> None:
        """Until the next `face`."""
        self._table[kind, [GROUND_DPF, AIR_DPF]] = 0

    def troops(self, group: Units) -> Table:
        """A wounded unit has less life, and its full damage and value."""
        counts = group.counts().astype(np.float64)
        healthy = np.bincount(group.type, group.health, units.COUNT)
        sieging = _TANKS_SIEGE * counts[UnitType.SIEGE_TANK]
        counts[[UnitType.SIEGE_TANK, UnitType.SIEGED_TANK]] += -sieging, sieging
        troops = self.troops_of(counts)
        troops[:, LIFE] = _BY_LAYER @ (healthy * self._table[:, LIFE])
        return troops

    def troops_of(self, counts: NDArray[np.floating | np.integer]) -> Table:
        return (_BY_LAYER * counts) @ self._table
