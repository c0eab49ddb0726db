"""The enemy's workers and the army that it has made out of our sight."""

import numpy as np
from numpy.typing import NDArray

from bot.assessment import fitted
from bot.rules import Race, UnitType, units
from bot.terrain import Base
from bot.world.query import IS_SOLDIER, Units
from bot.world.world import World

WORKER_INCOME = 0.043
"""Resources a frame."""
WORKER_FRAMES = 340
_WORKERS_A_BASE = {Race.ZERG: 12, Race.TERRAN: 18, Race.PROTOSS: 23}
_MOST_WORKERS = 70
_HIDDEN_WORKERS = 3  # that a look at all its mineral lines may miss
_ARMY_SHARES, _RISING_FRAMES = (0.05, 0.55), 8000
"""Of its income: at first, and this much later."""
_ONE_BASE_SHARES, _ONE_BASE_AGES = (0.0, 0.75), (500, 4500)
"""The same for a Protoss that has not expanded, and so has little else to buy."""
_ARMY_FROM_FRAME = 3300  # before this, income goes on workers and the first buildings
_EXPANSION_FRAMES = 1500  # by which a fast expansion puts its army back
_NATURAL_FRAME = 10_000
_NEWS_FRAMES = 1800
"""A natural that was seen empty this lately is not mining."""
_COUNTED_FRAMES = 120
_BARE_WORKERS, _BARE_FRAME = 5, 2400
"""By this frame any opening has more workers, or a building to show for them."""
_RECOVERY_FRAMES = 6000
_FULL_ARMY_VALUE = 10_500
"""What fits into 200 supply beside the workers."""
_HALF_LIVES = {"earned": (6000, 240), "mirrored": (30_000, 480)}
"""For each tally, in frames: as a rule, and while our army stands among their buildings."""
CLUES = (*_HALF_LIVES, "known")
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


class UnseenArmy:
    """Weighs a few clues, by weights fitted to what enemies of each race really had.

    One tally counts what its workers have earned, and another what it has if it spends on
    soldiers as we do, base for base. Each loses what comes to light, and fades.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self.clues = dict.fromkeys(CLUES, 0.0)
        self.value = 0.0
        """The cost of the soldiers that it has probably made."""
        self.high_value = 0.0
        """And what it stays under six times in seven."""
        self.growth = 0.0
        """What it adds a frame."""
        self.workers = 4.0
        self.bases = 1
        self.shown_value = 0
        self.is_bare = False
        """Its main was lately seen with a few workers and nothing else, and it shows no more."""
        self._race, self._surprise = world.game.enemy.race, 0.0
        self._frame = self._workers_killed = self._our_spending = 0

    def update(
        self,
        army: Units,
        race: Race,
        expanded_fast: bool,
        is_besieged: bool,
        main: Base | None = None,
    ) -> None:
        """`army` is the soldiers that we have seen and not seen die."""
        world, clues = self._world, self.clues
        frames, self._frame = world.frame - self._frame, world.frame
        self._count_bases(expanded_fast, main)
        self._count_workers(race, frames)
        self._race = race
        self.is_bare = self._is_bare(army, main)
        if self.is_bare:
            self.clear(army)
            self.bases = 1
            return
        age_frames = world.frame - _ARMY_FROM_FRAME - _EXPANSION_FRAMES * expanded_fast
        share = float(np.interp(age_frames, (0, _RISING_FRAMES), _ARMY_SHARES, left=0))
        if race == Race.PROTOSS and self.bases == 1:
            share = float(np.interp(age_frames, _ONE_BASE_AGES, _ONE_BASE_SHARES))
        self.growth = self.workers * WORKER_INCOME * share
        gains = {"earned": self.growth * frames, "mirrored": self._mirror_spending()}
        known_value, shown_value = army.value, self._shown(army)
        shown, self.shown_value = max(shown_value - self.shown_value, 0), shown_value
        room = max(_FULL_ARMY_VALUE - known_value, 0)
        for name, half_lives in _HALF_LIVES.items():
            tally = min(max(clues[name] + gains[name] - shown, 0), room)
            clues[name] = tally * 0.5 ** (frames / half_lives[is_besieged])
        # Some of any army is too new to have been seen, unless nothing is left to make it.
        clues["known"] = known_value * (not is_besieged)
        self._surprise = max(self._surprise - shown, 0) * 0.5 ** (
            frames / _HALF_LIVES["earned"][is_besieged]
        )
        self.value = min(weigh(clues, race, "expected") + self._surprise, room)
        self.high_value = max(min(weigh(clues, race, "high"), room), self.value)

    def clear(self, army: Units) -> None:
        """In place of `update`, for an enemy with no base: it has only what we have seen."""
        world = self._world
        self._frame, self.clues = world.frame, dict.fromkeys(CLUES, 0.0)
        self.value = self.high_value = self._surprise = self.growth = self.bases = 0
        self.workers = len(world.remembered_enemies.that(units.IS_WORKER))
        self.shown_value = self._shown(army)

    def _is_bare(self, army: Units, main: Base | None) -> bool:
        world = self._world
        workers = world.remembered_enemies.that(units.IS_WORKER)
        has_more = len(workers) > _BARE_WORKERS or len(world.enemy_buildings) != 1
        if main is None or has_more or self._shown(army):
            return False
        looked_frame = world.last_seen_at(world.mineral_line_px(main))
        return looked_frame > max(_BARE_FRAME, world.frame - _RECOVERY_FRAMES)

    def _shown(self, army: Units) -> int:
        return army.value + int((self._world.killed * IS_SOLDIER) @ units.VALUE)

    def assume(self, value: float) -> None:
        """Take this for its size, on other evidence. The excess fades as the tallies do."""
        self._surprise = max(value - weigh(self.clues, self._race, "expected"), 0)
        self.value, self.high_value = value, max(self.high_value, value)

    def mix(self, army: Units, race: Race) -> NDArray[np.float64]:
        world = self._world
        known = world.remembered_enemies.counts()
        mix = (army.counts() + 0.3 * world.killed * IS_SOLDIER) * units.VALUE
        for kind, share in _USUAL_ARMY.get(race, _USUAL_ARMY[Race.PROTOSS]).items():
            mix[kind] += share * _PRIOR_VALUE
        for building, kind in _MAKES.items():
            if known[building]:
                mix[kind] += _PRIOR_VALUE + self.value / 2
        return mix / mix.sum()

    def _count_bases(self, expanded_fast: bool, main: Base | None) -> None:
        """Those that we know of, and a main and in time a natural that we have not seen empty."""
        world, natural = self._world, main and self._world.terrain.natural_of(main)
        bases: set[Base | str | None] = {*world.enemy_bases}
        if main is None or world.last_seen_at(main.center_px) < 0:
            bases.add(main)
        is_unseen = (
            not natural or world.frame - world.last_seen_at(natural.center_px) > _NEWS_FRAMES
        )
        if is_unseen and (expanded_fast or world.frame > _NATURAL_FRAME):
            bases.add(natural or "natural")
        self.bases = max(len(bases), 1)

    def _count_workers(self, race: Race, frames: int) -> None:
        world = self._world
        killed = int(world.killed[units.IS_WORKER].sum())
        self.workers += frames / WORKER_FRAMES * self.bases - (killed - self._workers_killed)
        self._workers_killed = killed
        seen = len(world.remembered_enemies.that(units.IS_WORKER))
        room = self.bases * _WORKERS_A_BASE.get(race, _WORKERS_A_BASE[Race.PROTOSS])
        looked = (world.last_seen_at(world.mineral_line_px(base)) for base in world.enemy_bases)
        if sum(world.frame - frame < _COUNTED_FRAMES for frame in looked) == self.bases:
            room = min(room, seen + _HIDDEN_WORKERS)
        self.workers = float(min(max(min(self.workers, room), seen, 0), _MOST_WORKERS))

    def _mirror_spending(self) -> float:
        """What we have put into the field since the last update, scaled to their bases."""
        world = self._world
        unborn = world.own.that(IS_SOLDIER).value - world.army.value
        spending = int((world.made * IS_SOLDIER) @ units.VALUE) - unborn
        spent, self._our_spending = spending - self._our_spending, spending
        bases = min((len(world.enemy_bases) + 1) / max(len(world.our_bases), 1), 1)
        return bases * spent * (world.frame > _ARMY_FROM_FRAME - 700)


def weigh(clues: dict[str, float], race: Race, level: str) -> float:
    by_race = fitted.GAMES["unseen"]
    weights = by_race.get(race.name.lower(), by_race["protoss"])[level]
    return sum(weight * clues[name] for name, weight in weights.items())
