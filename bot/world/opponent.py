"""The opponent model: where the enemy lives, what it plans, and what it has that we cannot see."""

import numpy as np
from numpy.typing import NDArray

from bot.rules import TILE_PX, Race, UnitType, units
from bot.terrain import Base
from bot.world.query import IS_SOLDIER, Units
from bot.world.signs import TESTS, Sign
from bot.world.world import World

UPDATE_FRAMES = 24
_WORKER_INCOME = 0.043  # a frame
_WORKER_FRAMES = 340
_WORKERS_A_BASE = {Race.ZERG: 12, Race.TERRAN: 18, Race.PROTOSS: 21}
_ARMY_SHARE = 0.5  # of the income that we cannot account for
_ARMY_FROM_FRAME = 3300  # before this, income goes on workers and the first buildings
_UNSEEN_HALF_LIFE_FRAMES = 3000
_AT_THEIR_DOOR_HALF_LIFE_FRAMES = 240
_EXPANSION_FRAMES = 1500  # by which a fast expansion puts its army back
_USUAL_ARMY: dict[Race, dict[UnitType, float]] = {
    Race.ZERG: {UnitType.ZERGLING: 0.5, UnitType.HYDRALISK: 0.35, UnitType.MUTALISK: 0.15},
    Race.TERRAN: {UnitType.MARINE: 0.3, UnitType.VULTURE: 0.3, UnitType.SIEGED_TANK: 0.4},
    Race.PROTOSS: {UnitType.ZEALOT: 0.3, UnitType.DRAGOON: 0.7},
}
_MAKES = {
    UnitType.SPIRE: UnitType.MUTALISK,
    UnitType.HYDRALISK_DEN: UnitType.HYDRALISK,
    UnitType.ULTRALISK_CAVERN: UnitType.ULTRALISK,
    UnitType.FLEET_BEACON: UnitType.CARRIER,
    UnitType.ROBOTICS_SUPPORT_BAY: UnitType.REAVER,
    UnitType.PHYSICS_LAB: UnitType.BATTLECRUISER,
}
_PRIOR_VALUE = 400


class Opponent:
    def __init__(self, world: World) -> None:
        self._world = world
        self.race = world.game.enemy.race
        self.starts = [b for b in world.terrain.bases if b.is_start and b is not world.home.main]
        """The starts that the enemy may have: one, once its main is found."""
        self.signs: dict[Sign, int] = {}
        """The frame on which each was first noticed."""
        self.unseen_value = 0.0
        """The cost of the soldiers that it has probably made out of our sight."""
        self.shown_value = 0
        """The cost of all the soldiers that we have seen, alive or dead."""
        self._workers = 4.0
        self._workers_killed = 0

    @property
    def main(self) -> Base | None:
        return self.starts[0] if len(self.starts) == 1 else None

    @property
    def army(self) -> Units:
        """The soldiers that we have seen and not seen die."""
        return self._world.remembered_enemies.that(IS_SOLDIER)

    @property
    def army_value(self) -> float:
        return self.army.value + self.unseen_value

    @property
    def is_besieged(self) -> bool:
        """Whether our army stands among its buildings, which brings out whatever it has."""
        world = self._world
        return world.army.armed.near_any(world.enemy_buildings, 8 * TILE_PX).value > 500

    def mix(self) -> NDArray[np.float64]:
        """The expected share of each type in its army, by cost."""
        known = self._world.remembered_enemies
        mix = (self.army.counts() + 0.3 * self._world.killed * IS_SOLDIER) * units.VALUE
        for kind, share in _USUAL_ARMY.get(self.race, _USUAL_ARMY[Race.PROTOSS]).items():
            mix[kind] += share * _PRIOR_VALUE
        for building, kind in _MAKES.items():
            if known.of(building):
                mix[kind] += _PRIOR_VALUE + self.unseen_value / 2
        return mix / mix.sum()

    def update(self) -> None:
        world = self._world
        if world.frame % UPDATE_FRAMES != 1:
            return
        known = world.remembered_enemies
        if self.race > Race.PROTOSS and known:
            self.race = Race(min(units.RACE[known.type].min(), Race.NONE))
        self._narrow_starts()
        self._estimate_unseen()
        for sign, test in TESTS.items():
            if sign not in self.signs and test(world, self.main):
                self.signs[sign] = world.frame
                world.trace.note("intel", sign.name.lower().replace("_", " "))

    def _narrow_starts(self) -> None:
        world = self._world
        if len(self.starts) < 2:
            return
        for start in self.starts:
            natural = world.terrain.natural_of(start)
            homes = [start, natural] if natural else [start]
            if any(world.enemy_buildings.near(b.center_px, 16 * TILE_PX) for b in homes):
                self.starts = [start]
                return
        unseen = [start for start in self.starts if world.last_seen_at(start.center_px) < 0]
        self.starts = unseen or self.starts

    def _estimate_unseen(self) -> None:
        """Add what its workers have earned, and take off the soldiers that have come to light."""
        world = self._world
        expanded = world.frame > 10_000 or Sign.FAST_EXPANSION in self.signs
        bases = max(len(world.enemy_bases), 1 + expanded)
        killed = int(world.killed[units.IS_WORKER].sum())
        self._workers -= killed - self._workers_killed
        self._workers_killed = killed
        self._workers += UPDATE_FRAMES / _WORKER_FRAMES * bases
        seen_workers = len(world.remembered_enemies.that(units.IS_WORKER))
        room = bases * _WORKERS_A_BASE.get(self.race, _WORKERS_A_BASE[Race.PROTOSS])
        self._workers = max(min(self._workers, room), min(seen_workers, 70), 0)
        if world.frame > _ARMY_FROM_FRAME + _EXPANSION_FRAMES * (Sign.FAST_EXPANSION in self.signs):
            self.unseen_value += self._workers * _WORKER_INCOME * _ARMY_SHARE * UPDATE_FRAMES
        shown_value = self.army.value + int((world.killed * IS_SOLDIER) @ units.VALUE)
        self.unseen_value = max(self.unseen_value - max(shown_value - self.shown_value, 0), 0)
        self.shown_value = shown_value
        at_door = self.is_besieged
        half_life = _AT_THEIR_DOOR_HALF_LIFE_FRAMES if at_door else _UNSEEN_HALF_LIFE_FRAMES
        self.unseen_value *= 0.5 ** (UPDATE_FRAMES / half_life)
