"""Before the actions run: whether a squad fights, and whom each of its units would attack."""

import math
from dataclasses import dataclass

import numpy as np

from bot.combat import DEFAULT_EVALUATIONS, Gap, Outcome, choose_targets, evaluation_ms, simulate
from bot.micro.squad import Squad
from bot.orders import AttackArea, AttackUnits, DefendArea, HoldLine, Retreat, Scout, TakeFormation
from bot.rules import TILE_PX, Point, UnitType, units
from bot.runtime.arrays import Bools
from bot.runtime.budget import Budget, Priority
from bot.world import Units, World
from bot.world.geometry import toward
from bot.world.query import IS_SOLDIER

NOTICE_PX = 10 * TILE_PX
"""An enemy concerns a squad from this far outside its own range."""
PREDICT_EVERY_FRAMES = 8
RETARGET_EVERY_FRAMES = 4
_PREDICTED_FRAMES = 264
_SIMULATION_MS_A_UNIT = 0.02
_FRIENDS_PX = 8 * TILE_PX
_BACKERS_PX = 6 * TILE_PX
_FORGOTTEN_FRAMES = 2400
_HUDDLE = np.array([(x, y) for x in (0, -40, 40, -80, 80) for y in (0, -40, 40, -80, 80)])
_CAUTION = 0.12  # the simulator's enemy only attack-moves, and a real one does better
_TOWER_CAUTION = 0.08
_COMMITTED_BOLDNESS = 0.25
_DEFENDING_BOLDNESS = 0.12
_WORKERS_BOLDNESS = 0.3
_LAST_LINE_BOLDNESS = 0.7
_AT_POST_PX = 14 * TILE_PX
_CORNERED_PX = 7 * TILE_PX
_NARROW_PX = 6 * TILE_PX
_BATTLE_OVER_FRAMES = 120
_BATTLE_VALUE = 200


def enemies_near(world: World, ours: Units) -> Units:
    enemies = world.enemies
    if not enemies:
        return enemies
    reach_px = np.maximum(enemies.ground_range, 2 * TILE_PX) + NOTICE_PX
    return enemies.where(enemies.distances_to_nearest(ours) < reach_px)


@dataclass
class _Battle:
    id: int
    last_frame: int
    lost: int
    killed: int


class Engagement:
    def __init__(self, world: World, budget: Budget, method: str, seed: int) -> None:
        self._world, self._budget, self._method, self._seed = world, budget, method, seed
        self._battle: _Battle | None = None

    def judge(self, squad: Squad) -> None:
        """Update the verdict from a prediction of the fight."""
        world, memory = self._world, squad.memory
        if world.frame < memory.notes.get("next_prediction", 0):
            return
        theirs = self._their_side(squad)
        if not theirs or isinstance(squad.order, Retreat | Scout):
            memory.fights = not theirs
            return
        ours = self._our_side(squad, theirs)
        if isinstance(squad.order, AttackArea) and not squad.order.hurry:
            theirs += self._out_of_sight(squad, theirs)
        if not self._budget.allows(
            _SIMULATION_MS_A_UNIT * (len(ours) + len(theirs)), Priority.HIGH
        ):
            return
        memory.notes["next_prediction"] = world.frame + PREDICT_EVERY_FRAMES
        armies = world.as_army(ours, True), world.as_army(theirs, False)
        outcome = simulate(*armies, _PREDICTED_FRAMES, self._choke_between(squad, theirs))
        memory.fights = memory.verdict.update(world.frame, outcome, self._boldness(squad, theirs))
        memory.notes["outcome"] = outcome.start, outcome.end
        self._report(squad, outcome)

    def aim(self, squad: Squad) -> None:
        """Fill in `squad.targets`."""
        memory, enemies = squad.memory, squad.enemies
        index_of = {enemy: i for i, enemy in enumerate(enemies.id.tolist()) if enemies.visible[i]}
        wanted = [memory.targets.get(unit, -1) for unit in squad.units.id.tolist()]
        current = np.array([index_of.get(target, -1) for target in wanted], np.int32)
        lost_one = np.count_nonzero(current >= 0) < sum(target >= 0 for target in wanted)
        if lost_one or self._world.frame >= memory.notes.get("next_aim", 0):
            memory.notes["next_aim"] = self._world.frame + RETARGET_EVERY_FRAMES
            current = self._choose(squad, current)
            ids = np.where(current >= 0, enemies.id[current], -1)
            memory.targets = dict(zip(squad.units.id.tolist(), ids.tolist(), strict=True))
        squad.targets = current

    def close_battle(self) -> None:
        world, battle = self._world, self._battle
        if battle and world.frame - battle.last_frame > _BATTLE_OVER_FRAMES:
            lost, killed = world.lost_value - battle.lost, world.killed_value - battle.killed
            text = f"lost {lost}, killed {killed}"
            world.trace.note("battle_end", text, battle=battle.id, lost=lost, killed=killed)
            self._battle = None

    def _choose(self, squad: Squad, current: np.ndarray) -> np.ndarray:
        world = self._world
        allowed = self._fair_game(squad).nonzero()[0]
        if not len(allowed):
            return np.full_like(current, -1)
        position = np.full(len(squad.enemies) + 1, -1, np.int32)
        position[allowed] = np.arange(len(allowed))
        ours, theirs = (
            world.as_army(squad.units, True),
            world.as_army(squad.enemies.take(allowed), False),
        )
        effort = self._budget.grant(DEFAULT_EVALUATIONS, evaluation_ms(len(current), len(allowed)))
        chosen = choose_targets(
            ours, theirs, position[current], self._method, effort, self._seed + world.frame
        )
        return np.where(chosen >= 0, allowed[chosen], -1).astype(np.int32)

    def _fair_game(self, squad: Squad) -> Bools:
        """What is within reach already, and what the order makes it worth walking to."""
        enemies, order = squad.enemies, squad.order
        distance_px = enemies.distances_to_nearest(squad.units)
        at_hand = (
            distance_px
            < float(squad.units.ground_range.max()) + TILE_PX + units.WIDTH_PX[enemies.type] / 2
        )
        from_goal_px = enemies.distances_to(order.goal_px)
        if isinstance(order, AttackUnits):
            worth_a_walk = np.isin(enemies.id, order.unit_ids) | IS_SOLDIER[enemies.type]
        elif isinstance(order, TakeFormation):
            shooting = (distance_px < enemies.ground_range + TILE_PX) & (enemies.ground_dpf > 0)
            worth_a_walk = (from_goal_px < order.radius_px) | (
                shooting & ~units.IS_WORKER[enemies.type]
            )
            if isinstance(order, HoldLine):  # they have to come through the choke, not we
                home, through = squad.way_home, order.facing_px
                worth_a_walk &= home.at_many(enemies.x, enemies.y) < home.at(through) + 2 * TILE_PX
            at_hand &= from_goal_px < order.radius_px + 6 * TILE_PX
        else:
            armed = (enemies.ground_dpf > 0) & ~units.IS_WORKER[enemies.type]
            walled_off = order.route is not None and math.isinf(order.route.at(squad.center_px))
            on_the_way = units.IS_BUILDING[enemies.type] & ~enemies.flying & walled_off
            worth_a_walk = (
                armed | IS_SOLDIER[enemies.type] | on_the_way | (from_goal_px < 9 * TILE_PX)
            )
            worth_a_walk &= isinstance(order, AttackArea) or distance_px < 6 * TILE_PX
        if not squad.units.flying.all():
            worth_a_walk &= ~self._is_over_a_cliff(squad)
        return enemies.attackable & (at_hand | worth_a_walk)

    def _is_over_a_cliff(self, squad: Squad) -> Bools:
        """Much further by ground than by air, going by how far each side is from our home."""
        enemies, home = squad.enemies, squad.way_home
        theirs, ours = home.at_many(enemies.x, enemies.y), home.at(squad.center_px)
        if math.isinf(ours):
            return np.zeros(len(enemies), np.bool_)
        apart = np.abs(theirs - ours) > 1.5 * enemies.distances_to(squad.center_px) + 8 * TILE_PX
        return apart & (np.isfinite(theirs) | ~units.IS_BUILDING[enemies.type]) & ~enemies.flying

    def _their_side(self, squad: Squad) -> Units:
        def fighting(group: Units) -> Units:
            armed = (group.ground_dpf + group.air_dpf > 0) & (
                group.type != UnitType.SPIDER_MINE.value
            )
            peaceful = units.IS_WORKER[group.type] & ~group.attacking
            return group.where(
                (armed & ~peaceful) | group.are(UnitType.MEDIC, UnitType.HIGH_TEMPLAR)
            )

        front = fighting(squad.enemies)
        if not front:
            return front
        others = fighting(self._world.enemies)
        backers = (others.distances_to_nearest(front) < _BACKERS_PX) & (others.speed > 0)
        return others.where(backers | (others.distances_to_nearest(front) == 0))

    def _out_of_sight(self, squad: Squad, theirs: Units) -> Units:
        """The soldiers that we have lost track of, put behind the enemy if they can be there."""
        world, front = self._world, theirs.center
        army = world.remembered_enemies.that(IS_SOLDIER).armed
        lost = army.where(~np.isin(army.id, world.enemies.id))
        unseen_frames = world.frame - lost.last_seen
        near = lost.distances_to(front) < _FRIENDS_PX + lost.speed * unseen_frames
        lost = lost.where(near & ~lost.burrowed & (unseen_frames < _FORGOTTEN_FRAMES))
        behind = np.array(toward(front, squad.center_px, -_BACKERS_PX))
        places = behind + _HUDDLE[np.arange(len(lost)) % len(_HUDDLE)]
        lost.rows["x"], lost.rows["y"] = places.clip(0, np.array(world.size_tiles) * TILE_PX - 1).T
        return lost

    def _our_side(self, squad: Squad, theirs: Units) -> Units:
        world = self._world
        army = world.army.where(world.army.transport < 0)
        near = np.minimum(army.distances_to_nearest(squad.units), army.distances_to_nearest(theirs))
        cannons = world.buildings.armed
        return army.where(near < _FRIENDS_PX) + cannons.near_any(theirs, 8 * TILE_PX)

    def _choke_between(self, squad: Squad, theirs: Units) -> Gap | None:
        if squad.units.flying.all() or theirs.flying.all():
            return None
        chokes = self._world.terrain.choke_path(squad.center_px, theirs.center)
        narrowest = min(chokes, key=lambda choke: choke.width_px, default=None)
        if narrowest is None or narrowest.width_px > _NARROW_PX:
            return None
        if math.dist(narrowest.center_px, squad.center_px) > 16 * TILE_PX:
            return None
        return Gap(narrowest.center_px, max(narrowest.width_px, 48))

    def _boldness(self, squad: Squad, theirs: Units) -> float:
        world, order = self._world, squad.order
        cornered = math.dist(squad.center_px, world.home.center_px) < _CORNERED_PX
        if world.home.main and cornered and not theirs.hidden.all():
            return 2.0
        # Breaking off costs the more, the more of us are already firing.
        committed = np.count_nonzero(squad.units.cooldown) / len(squad.units)
        boldness = _COMMITTED_BOLDNESS * committed - _CAUTION
        if isinstance(order, AttackArea):
            # Towers will still be there when we are stronger.
            towers = len(theirs.that(units.IS_BUILDING))
            return boldness + order.boldness - _TOWER_CAUTION * min(towers, 4)
        at_post = math.dist(squad.center_px, order.goal_px) < _AT_POST_PX
        if not (isinstance(order, DefendArea) and at_post):
            return boldness
        if isinstance(order, HoldLine) and order.ends_px == self._last_line():
            return _LAST_LINE_BOLDNESS
        nexuses = world.buildings.of(UnitType.NEXUS).finished.near(squad.center_px, 16 * TILE_PX)
        raided = theirs.near_any(nexuses, 8 * TILE_PX)
        return boldness + (_WORKERS_BOLDNESS if raided else _DEFENDING_BOLDNESS)

    def _last_line(self) -> tuple[Point, Point] | None:
        """There is no better place to fight behind the main's own choke."""
        ramp = self._world.home.ramp
        return ramp.ends_px if ramp else None

    def _report(self, squad: Squad, outcome: Outcome) -> None:
        world = self._world
        hurt = squad.units.hurt_since(world.frame - PREDICT_EVERY_FRAMES)
        if not hurt or min(outcome.start) < _BATTLE_VALUE:
            return
        if self._battle is None:
            self._battle = _Battle(world.frame, world.frame, world.lost_value, world.killed_value)
            (ours, theirs), (left, their_left) = (map(round, pair) for pair in outcome[:2])
            world.trace.note(
                "battle", f"{'fight' if squad.fights else 'flee'}: {ours} against {theirs}",
                squad.center_px, battle=world.frame, ours=ours, theirs=theirs,
                predicted_ours=left, predicted_theirs=their_left,
            )  # fmt: skip
        self._battle.last_frame = world.frame
