"""The one assessment of the game, which strategy, the tactics boss and its search all ask."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bot.assessment.chance import Standing, chance_of_winning
from bot.assessment.fronts import Fronts
from bot.assessment.raids import find_raids
from bot.assessment.ratings import troops
from bot.assessment.signs import LAST_FRAME, TESTS, CustomSign, Sign, SignTest
from bot.assessment.strength import Strength, outside_bunkers
from bot.assessment.unseen import WORKER_INCOME, UnseenArmy
from bot.assessment.ways import gaps_to_way_px, way_px
from bot.rules import TILE_PX, Point, Race, UnitType, units
from bot.runtime.settings.assessment import AssessmentSettings
from bot.terrain import Base
from bot.world.query import IS_SOLDIER, Units, is_among
from bot.world.world import World

UPDATE_FRAMES = 24
CHANCE_FRAMES = 240
_RATE_FRAMES = 96
_BESIEGING_VALUE = 500
_TOWER_PX = 11 * TILE_PX
_IN_THE_WAY_PX = 14 * TILE_PX
_AT_HAND_PX = 24 * TILE_PX
_FAR_PX = 56 * TILE_PX
_MARCHING_SPEED = 4.5
_WORKERS_A_PATCH, _WORKERS_A_GEYSER = 2.5, 3
_DETECTION_FRAME = 14_000  # by when an enemy surely has some
_IS_TOWER = units.IS_BUILDING & units.CAN_ATTACK | units.type_mask(UnitType.BUNKER)
_MOBILE_DETECTION = (
    *np.flatnonzero(units.IS_DETECTOR & ~units.IS_BUILDING).tolist(),
    UnitType.COMSAT_STATION,
)
_GIVES_DETECTION = (UnitType.COMSAT_STATION, UnitType.OBSERVATORY, UnitType.OBSERVER)


class Assessment:
    """Where the enemy lives, what it plans, what it has that we cannot see, and who is ahead.

    Values and strengths are in minerals plus gas. Odds are our strength over theirs: 1 is even.
    """

    def __init__(self, world: World, settings: AssessmentSettings | None = None) -> None:
        self._world, self.settings = world, settings or AssessmentSettings()
        self.race = world.game.enemy.race
        """The enemy's. A random one is known by its first unit."""
        self.starts = [b for b in world.terrain.bases if b.is_start and b is not world.home.main]
        """The starts that the enemy may have: one, once its main is found."""
        self.signs: dict[Sign | CustomSign, int] = {}
        """The frame on which each was first noticed."""
        self.unseen = UnseenArmy(world)
        self.fronts = Fronts(world, self.settings)
        self._tests: dict[Sign | CustomSign, SignTest] = dict(TESTS.items())
        self._strength = Strength(world, self.settings.model_trust)
        self._rated_frame = -_RATE_FRAMES
        self._raids: tuple[int, list[Units]] = (-1, [])

    def update(self) -> None:
        """Call on every frame, after the world's update."""
        world = self._world
        if world.frame % UPDATE_FRAMES != 1:
            return
        self.__dict__.pop("odds", None)
        known = world.remembered_enemies
        if self.race > Race.PROTOSS and known:
            self.race = Race(min(units.RACE[known.type].min(), Race.NONE))
        self._narrow_starts()
        if self.is_homeless:
            self.unseen.clear(self.army)
        else:
            expanded_fast = Sign.FAST_EXPANSION in self.signs
            self.unseen.update(self.army, self.race, expanded_fast, self.is_besieged, self.main)
        self.fronts.update(self.odds_between)
        self._read_signs()
        if world.frame % CHANCE_FRAMES == 1:
            p = self.chance
            world.trace.note("chance", f"{p:.0%} to win", p=round(p, 3))

    def watch(self, sign: CustomSign) -> None:
        """Look out for a sign of a race's or a bot's own."""
        self._tests[sign] = sign.test

    def has_seen(self, *signs: Sign | CustomSign | str) -> bool:
        """Whether any of these has been noticed. A string is a name, such as `early_pool`."""
        names = {(sign if isinstance(sign, str) else sign.name).lower() for sign in signs}
        return any(sign.name.lower() in names for sign in self.signs)

    @property
    def main(self) -> Base | None:
        """The enemy's, once it is found."""
        return self.starts[0] if len(self.starts) == 1 else None

    @property
    def army(self) -> Units:
        """The enemy soldiers that we have seen and not seen die."""
        return self._world.remembered_enemies.that(IS_SOLDIER)

    @property
    def unseen_value(self) -> float:
        """The cost of the soldiers that it has probably made out of our sight."""
        return self.settings.unseen_weight * self.unseen.value

    @unseen_value.setter
    def unseen_value(self, value: float) -> None:
        self.unseen.assume(value / (self.settings.unseen_weight or 1))

    @property
    def shown_value(self) -> int:
        """The cost of all the soldiers that we have seen, alive or dead."""
        return self.unseen.shown_value

    @property
    def army_value(self) -> float:
        """The cost of its whole army, seen and unseen."""
        return self.army.value + self.unseen_value

    def mix(self) -> NDArray[np.float64]:
        """The expected share of each type in its army, by cost."""
        return self.unseen.mix(self.army, self.race)

    @property
    def is_besieged(self) -> bool:
        """Whether our army stands among its buildings, which brings out whatever it has."""
        world = self._world
        return (
            world.army.near_any(world.enemy_buildings, 8 * TILE_PX).armed.value > _BESIEGING_VALUE
        )

    @property
    def is_homeless(self) -> bool:
        """Whether we know of no base of theirs, and have seen each start that they might have."""
        world = self._world
        has_looked = all(world.last_seen_at(start.center_px) >= 0 for start in self.starts)
        return bool(self.starts) and has_looked and not world.enemy_bases

    @property
    def raids(self) -> list[Units]:
        """The groups of enemies that threaten our buildings, the most costly first."""
        if self._raids[0] != self._world.frame:
            self._raids = self._world.frame, find_raids(self._world)
        return self._raids[1]

    @property
    def can_detect(self) -> bool:
        """Whether we have a detector that can follow an army, or a scan."""
        return any(self._world.finished_counts[kind] for kind in _MOBILE_DETECTION)

    @property
    def detection_chance(self) -> float:
        """That the enemy can see our cloaked units."""
        surely = self.race is Race.ZERG or self._world.remembered_enemies.of(*_GIVES_DETECTION)
        return 1.0 if surely else min(self._world.frame / _DETECTION_FRAME, 1.0)

    @property
    def is_maxed(self) -> bool:
        """Whether our army has no room to grow."""
        return self._world.supply >= self.settings.maxed_supply

    @property
    def reserve(self) -> float:
        """From 0 to 1: how ready the bank is to replace what a maxed army would lose in a trade."""
        stock = self._world.stock
        banked = (stock.minerals + min(stock.gas, stock.minerals)) / self.settings.full_reserve
        return min(banked, 1.0) * self.is_maxed

    @property
    def our_income(self) -> float:
        """Resources a frame, from the workers that have something to gather."""
        world = self._world
        patches = sum(len(world.minerals_at(base)) for base in world.our_bases)
        room = _WORKERS_A_PATCH * patches + _WORKERS_A_GEYSER * len(world.refineries)
        return WORKER_INCOME * min(len(world.workers), room)

    @property
    def their_income(self) -> float:
        """Resources a frame, from the workers that it is thought to have."""
        return WORKER_INCOME * self.unseen.workers

    @property
    def our_strength(self) -> float:
        """The cost of our army, which is the yardstick for theirs."""
        return self._world.army.value

    @property
    def home_strength(self) -> float:
        """With the towers that could join one fight, which count double once finished."""
        world = self._world
        towers = world.buildings.that(_IS_TOWER)
        return self.our_strength + (towers.value + towers.finished.value) / max(
            len(world.our_bases), 1
        )

    @property
    def their_strength(self) -> float:
        """What an army like ours would have to cost to match all of theirs in the open."""
        return self.our_strength / self.odds if self._world.army.armed else self.army_value

    @cached_property
    def odds(self) -> float:
        """Of our whole army against theirs, seen and unseen, in the open."""
        return self._odds(self._world.army, self.army, None, self.unseen_value)

    def odds_between(self, ours: Units, theirs: Units) -> float:
        """Of these units against those and no others. Towers may be among them."""
        return self._odds(ours, theirs, None, 0)

    def odds_at(
        self, goal_px: Point, ours: Units, from_px: Point | None = None, hit_and_run: bool = False
    ) -> float:
        """Of an attack on a place, against all that it would meet there and on the way.

        Towers count where it passes them. Soldiers count in full near the way, and the less the
        further they have to come, and they make more while we walk. A front that has cost more than
        predicted is dearer. A hit and run is over before distant soldiers arrive.
        """
        world, flies = self._world, bool(ours.flying.all())
        way = way_px(world.terrain, from_px or goal_px, goal_px, flies)
        army, towers = outside_bunkers(world, self.army), world.enemy_buildings.armed
        towers = towers.where((towers.air_dpf if flies else towers.ground_dpf) > 0)
        towers = towers.where(gaps_to_way_px(towers.points, way) < _TOWER_PX)
        # What we have never seen, or have lost track of, is most likely at home.
        at_home = float(
            self._presence(np.array(self._homes_px() or [goal_px]), way, hit_and_run).max()
        )
        presence = self._presence(army.points, way, hit_and_run)
        lost = ~is_among(army.id, world.enemies.id)
        presence[lost] = np.maximum(presence[lost], at_home)
        weights = np.concatenate([presence, np.ones(len(towers))])
        walk_frames = 0 if hit_and_run else sum(map(math.dist, way, way[1:])) / _MARCHING_SPEED
        recruits = self.settings.unseen_weight * self.unseen.growth * walk_frames
        unseen = at_home * (self.unseen_value + recruits)
        return self._odds(ours, army + towers, weights, unseen) / self.fronts.dearness(way)

    @property
    def standings(self) -> tuple[Standing, Standing]:
        """Ours and theirs."""
        world, unseen = self._world, self.unseen
        return (
            Standing(self.our_strength, len(world.workers), len(world.our_bases), world.lost_value),
            Standing(self.their_strength, unseen.workers, unseen.bases, world.killed_value),
        )

    @property
    def chance(self) -> float:
        """Of winning the game, from 0 to 1."""
        return chance_of_winning(*self.standings)

    @property
    def strength(self) -> Strength:
        """The fight model's ratings of both sides' unit types."""
        if not 0 <= self._world.frame - self._rated_frame < _RATE_FRAMES:
            self._rated_frame = self._world.frame
            self._strength.rate(self.mix())
        return self._strength

    def _odds(
        self, ours: Units, theirs: Units, weights: NDArray[np.floating] | None, unseen: float
    ) -> float:
        strength = self.strength
        their_troops = troops(strength.theirs, theirs, weights)
        their_troops += unseen * strength.their_recruits
        we_detect = bool(units.IS_DETECTOR.take(ours.type).any()) or self.can_detect
        they_detect = self.detection_chance > 0.5 or bool(theirs.that(units.IS_DETECTOR))
        return strength.odds(troops(strength.ours, ours), their_troops, we_detect, they_detect)

    def _presence(
        self, points_px: NDArray[np.integer], way: Sequence[Point], hit_and_run: bool
    ) -> NDArray[np.float64]:
        gaps_px = gaps_to_way_px(points_px, way)
        if hit_and_run:
            return np.interp(gaps_px, (_IN_THE_WAY_PX, _AT_HAND_PX), (1, 0))
        return np.interp(gaps_px, (_IN_THE_WAY_PX, _FAR_PX), (1, self.settings.far_defenders))

    def _homes_px(self) -> list[Point]:
        naturals = map(self._world.terrain.natural_of, self.starts)
        return [base.center_px for base in (*self.starts, *naturals) if base]

    def _read_signs(self) -> None:
        world = self._world
        for sign, test in list(self._tests.items()):
            if world.frame > LAST_FRAME.get(sign, world.frame):
                del self._tests[sign]
            elif test(world, self.main):
                del self._tests[sign]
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
