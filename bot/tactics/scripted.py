"""The scripted boss: defend what is raided, attack when stronger, and otherwise hold the front."""

import math

import numpy as np

from bot.orders import AttackArea, DefendArea, HoldLine, MoveSafely, Order
from bot.rules import TILE_PX, Point, UnitType, units
from bot.tactics import targets
from bot.tactics.squads import Role, Squad, Squads
from bot.terrain import Body, DistanceMap
from bot.world import Opponent, Stance, Units, World
from bot.world.constraints import tile_center_px, tile_of

_SET_OUT_ABOVE = 1.2
_TURN_BACK_BELOW = 0.9
_OUTMATCHED_BELOW = 0.85
_RECOVERED_ABOVE = 1.05
_MIN_ATTACK_FRAMES = 360
_MAXED_SUPPLY = 186
_MAXED_BOLDNESS = 0.4
_GUARDS_A_RAIDER = 1.8
_SMALL_RAID = 0.25  # of our army
_BASE_TRADE_SHARE = 0.6
_UNCATCHABLE_PX = 30 * TILE_PX  # flyers would be gone before the army was back
_DIRECT_PX = 10 * TILE_PX
_NARROW_PX = 4 * TILE_PX


class ScriptedBoss:
    def __init__(self, world: World, opponent: Opponent, squads: Squads) -> None:
        self._world, self._opponent, self._squads = world, opponent, squads
        self.attacking = self._outmatched = False
        self.target_px: Point | None = None
        self.raids: list[Units] = []
        self._decided_frame = -_MIN_ATTACK_FRAMES

    def assess(self, stance: Stance) -> None:
        """Decide whether the army attacks, and detach guards for the small raids."""
        world = self._world
        odds = world.army.value / max(self._opponent.army.value, 1)
        self._outmatched = odds < (_RECOVERED_ABOVE if self._outmatched else _OUTMATCHED_BELOW)
        self._stance = stance
        self.post = targets.waiting_post(world, stance, self._outmatched or self._is_blind())
        self.raids = targets.raids(world)
        main = next(iter(self._squads.with_role(Role.ARMY)), None)
        start_px = main.center_px if main else world.home.center_px
        self.target_px = targets.attack_target(world, self._opponent, start_px, self.target_px)
        wanted = self._should_attack()
        if (
            wanted != self.attacking
            and world.frame - self._decided_frame > _MIN_ATTACK_FRAMES * wanted
        ):
            self.attacking, self._decided_frame = wanted, world.frame
        self._detach_guards()

    def order(self, squad: Squad) -> Order:
        if squad.role is Role.RAIDER and (order := self._raid(squad)):
            return order
        if raid := self._raid_for(squad):
            return self._defend(squad, raid)
        leader = next((s for s in self._squads.with_role(Role.ARMY) if s.can_fight), None)
        if leader and not squad.can_fight:
            return MoveSafely(leader.center_px, self.route(squad, leader.center_px))
        if self.attacking and (goal := self._goal_for(squad)):
            return self._attack(squad, leader, goal)
        return self.hold(squad)

    def hold(self, squad: Squad) -> Order:
        at_px, facing_px, radius_px, choke = self.post
        route = None if squad.flies else self._world.paths.to_point(at_px, Body.LARGE)
        if choke and choke.width_px < _NARROW_PX:
            return HoldLine(at_px, route, facing_px, radius_px, choke.ends_px)
        return DefendArea(at_px, route, facing_px, radius_px)

    def route(self, squad: Squad, goal_px: Point) -> DistanceMap | None:
        """A base's own map, or one to a point near the goal, which serves while the goal moves."""
        if squad.flies:
            return None
        world = self._world
        if not any(base.center_px == goal_px for base in world.terrain.bases):
            if math.dist(squad.center_px, goal_px) < _DIRECT_PX:
                return None
            old = squad.order.route if squad.order else None
            if (
                old
                and old.goal_px
                and not old.stale
                and math.dist(old.goal_px, goal_px) < 5 * TILE_PX
            ):
                return old
            goal_px = tile_center_px(tile_of(goal_px))
        return world.paths.to_point(goal_px, Body.LARGE)

    def _should_attack(self) -> bool:
        world, stance = self._world, self._stance
        if not stance.may_attack or stance.shelter:
            return False
        if world.supply >= _MAXED_SUPPLY - 30 * self.attacking or not world.workers:
            return True
        if self._is_blind() and not self.attacking:
            return False
        theirs = self._opponent.army.value + self._opponent.unseen_value * (
            0.3 if self.attacking else 0.7
        )
        if self.target_px:
            theirs += 0.6 * targets.towers_value(world, self.target_px)
        return world.army.value * stance.boldness > theirs * (
            _TURN_BACK_BELOW if self.attacking else _SET_OUT_ABOVE
        )

    def _is_blind(self) -> bool:
        """Whether dark templar are about, and only cannons could show them."""
        has_eyes = self._world.finished_counts[UnitType.OBSERVER]
        return not has_eyes and bool(self._opponent.army.of(UnitType.DARK_TEMPLAR))

    def _goal_for(self, squad: Squad) -> Point | None:
        """Flyers go for what walkers cannot reach."""
        world = self._world
        if self.target_px or not (squad.units.air_dpf > 0).any():
            return self.target_px
        left = world.enemy_buildings
        building = (left if squad.flies else left.where(left.flying)).nearest(squad.center_px)
        return building.at if building else None

    def _attack(self, squad: Squad, leader: Squad | None, goal_px: Point) -> Order:
        world = self._world
        # An army that cannot grow gains nothing by waiting.
        boldness = _MAXED_BOLDNESS if world.supply >= _MAXED_SUPPLY else 0.0
        boldness += not world.workers
        if (
            leader
            and leader is not squad
            and self.target_px
            and squad.units.value < leader.units.value / 2
        ):
            return AttackArea(leader.center_px, self.route(squad, leader.center_px), hurry=True)
        return AttackArea(goal_px, self.route(squad, goal_px), boldness=boldness)

    def _raid(self, squad: Squad) -> Order | None:
        """Dark templar go where there is no detection, and defend if the enemy brought none."""
        world = self._world
        blind = [r for r in self.raids if not r.that(units.IS_DETECTOR) and r.on_ground.value > 300]
        if blind and math.dist(squad.center_px, blind[0].center) < 40 * TILE_PX:
            return self._defend(squad, blind[0])
        if not self._stance.may_attack:
            return None
        goal = targets.nearest_exposed_base(world, squad.center_px, world.threat.detected)
        if goal is None and not world.enemy_bases:
            goal = self.target_px
        return AttackArea(goal, self.route(squad, goal), hurry=True) if goal else None

    def _is_small(self, raid: Units) -> bool:
        return _worth(raid) < _SMALL_RAID * self._world.army.value

    def _detach_guards(self) -> None:
        squads = self._squads
        guards = squads.members(Role.GUARD)
        squads.assign(guards, Role.ARMY)
        for raid in filter(self._is_small, self.raids):
            army = squads.members(Role.ARMY)
            able = army.where((army.air_dpf > 0) if raid.flying.any() else (army.ground_dpf > 0))
            walk_px = able.distances_to(raid.center) - 6 * TILE_PX * np.isin(able.id, guards.id)
            able = able.take(walk_px.argsort(kind="stable"))
            before = units.VALUE[able.type].cumsum() - units.VALUE[able.type]
            squads.assign(able.where(before < _GUARDS_A_RAIDER * _worth(raid)), Role.GUARD)
            if raid.hidden.any():
                eyes = army.of(UnitType.OBSERVER).nearest_first(raid.center)
                squads.assign(eyes.take(np.arange(min(len(eyes), 1))), Role.GUARD)

    def _raid_for(self, squad: Squad) -> Units | None:
        raids = [raid for raid in self.raids if self._is_small(raid) == (squad.role is Role.GUARD)]
        raid = min(
            raids, key=lambda r: math.dist(r.center, squad.center_px) - r.value, default=None
        )
        if raid and self.attacking and self.target_px and squad.role is Role.ARMY:
            distance = self._world.terrain.ground_distance_px
            onward_px, back_px = (
                distance(squad.center_px, p) for p in (self.target_px, raid.center)
            )
            covered = self._world.buildings.armed.near(raid.center, 12 * TILE_PX)
            if raid.flying.all() and back_px > _UNCATCHABLE_PX and (covered or squad.is_engaged):
                return None
            if 3 * onward_px < back_px and _worth(raid) < _BASE_TRADE_SHARE * squad.units.value:
                return None
        return raid

    def _defend(self, squad: Squad, raid: Units) -> Order:
        world, post = self._world, self.post
        front = raid[raid.distances_to_nearest(world.buildings).argmin()]
        if self._stance.shelter and raid.speed.all() and _worth(raid) > 0.6 * world.army.value:
            return self.hold(squad)
        behind_post = world.terrain.ground_distance_px(world.home.center_px, front.at) < (
            world.terrain.ground_distance_px(world.home.center_px, post.facing_px)
        )
        hurting = world.buildings.hurt_since(world.frame - 72).near(front.at, 14 * TILE_PX)
        near_post = math.dist(front.at, post.at_px) < 16 * TILE_PX
        worth_a_sally = self.attacking or (hurting and _worth(raid) < world.army.value)
        if near_post and raid.speed.all() and not (behind_post or worth_a_sally):
            return self.hold(squad)  # they have yet to come through the choke
        return DefendArea(front.at, self.route(squad, front.at), front.at, 10 * TILE_PX)


def _worth(raid: Units) -> int:
    return max(raid.value + raid.armed.that(units.IS_BUILDING).value, 50)
