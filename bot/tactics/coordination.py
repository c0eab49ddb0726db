"""Carries out a plan: legs of a route, arriving together, blockers, and bringing a drop home."""

import math
from dataclasses import replace

from bot.orders import AttackArea, AttackUnits, DefendArea, Drop, Order, TakeFormation
from bot.rules import TILE_PX, Point, UnitType
from bot.tactics.plans import MAXED_SUPPLY, Aim, Plan, Task, is_hopeless
from bot.tactics.scripted import ScriptedBoss
from bot.tactics.squads import Role, Squad, Squads
from bot.tactics.ways import Ways
from bot.world import World
from bot.world.query import IS_SOLDIER

_PASSED_PX = 5 * TILE_PX
_SITE_PX = 10 * TILE_PX
_HOME_PX = 14 * TILE_PX
_QUARRY_MEMORY_FRAMES = 240
_WAIT_ABOVE_FRAMES, _GO_BELOW_FRAMES = 72, 24
_MOST_WAITING_FRAMES = 720
_MINOR_SHARE = 0.25
_WAITING_RADIUS_PX = 7 * TILE_PX
_AMBUSH_RADIUS_PX = 9 * TILE_PX
_SPRUNG_PX = 12 * TILE_PX


class Coordinator:
    def __init__(self, world: World, squads: Squads, script: ScriptedBoss, ways: Ways) -> None:
        self._world, self._squads, self._script, self._ways = world, squads, script, ways
        self.plan: Plan | None = None
        """The plan in force, with its tasks as they stand now."""
        self.started_frame = 0
        self._waiting: dict[int, Point] = {}

    def begin(self, plan: Plan | None) -> None:
        self.plan, self.started_frame, self._waiting = plan, self._world.frame, {}

    def staff(self) -> None:
        """Bring the plan up to date, and detach or return the units that it names."""
        world, squads = self._world, self._squads
        if self.plan:
            self.plan = self._advanced(self.plan)
        wanted = self.plan.detached_ids if self.plan else ()
        for squad in squads.with_role(Role.DETACHED):
            if not self._is_flying_home(squad):
                squads.assign(world.units(squad.units.id), Role.ARMY)
        squads.assign(world.units(wanted), Role.DETACHED)

    def order(self, squad: Squad, scripted: Order) -> Order:
        """`scripted` is what the squad would do with no plan."""
        task = self.task_of(squad)
        if task is None:
            return self._fly_home(squad) if squad.role is Role.DETACHED else scripted
        if task.aim is Aim.HOLD:
            return scripted if isinstance(scripted, DefendArea) else self._script.hold(squad)
        if task.facing_px:
            if self._script.raids and isinstance(scripted, DefendArea):
                return scripted
            route = self._script.route(squad, task.goal_px)
            return DefendArea(task.goal_px, route, task.facing_px, _AMBUSH_RADIUS_PX)
        leader = self._leader(squad.role)
        if leader and leader is not squad and self.is_minor(squad, leader, task):
            if self._script.raids and isinstance(scripted, DefendArea):
                return scripted
            route = self._script.route(squad, leader.center_px)
            return AttackArea(leader.center_px, route, hurry=True)
        if wait_px := self._waiting_place(squad, task):
            return TakeFormation(wait_px, None, task.goal_px, _WAITING_RADIUS_PX)
        return self._set_about(squad, task)

    def task_of(self, squad: Squad) -> Task | None:
        plan = self.plan
        if plan and squad.role is Role.DETACHED:
            return plan.detachment if squad.units.id[0] in plan.detached_ids else None
        return plan.army if plan and squad.role is Role.ARMY and squad.can_fight else None

    @staticmethod
    def is_minor(squad: Squad, leader: Squad, task: Task) -> bool:
        """Whether a squad should join the leader rather than take on the task itself."""
        share = _MINOR_SHARE if task.aim is Aim.FIGHT else 0.5
        return task.aim is not Aim.DROP and squad.units.value < share * leader.units.value

    def _set_about(self, squad: Squad, task: Task) -> Order:
        goal_px = task.via_px or task.goal_px
        if task.aim is Aim.DROP:
            return Drop(goal_px, self._ways.unseen(goal_px))
        route = self._script.route(squad, goal_px)
        if task.blocker_ids:
            return AttackUnits(goal_px, route, unit_ids=task.blocker_ids)
        at_home = self._world.buildings.near(goal_px, _SITE_PX)
        if task.aim is Aim.FIGHT and at_home and not task.via_px:
            return DefendArea(goal_px, route, goal_px, _SITE_PX)
        return AttackArea(goal_px, route)

    def _leader(self, role: Role) -> Squad | None:
        return next((s for s in self._squads.with_role(role) if s.can_fight), None)

    def _advanced(self, plan: Plan) -> Plan | None:
        army = plan.army and self._progress(plan.army, self._leader(Role.ARMY))
        detached = self._world.units(plan.detached_ids)
        detachment = plan.detachment and self._progress(
            plan.detachment, self._leader(Role.DETACHED)
        )
        is_guard = detachment is not None and detachment.aim is Aim.HOLD
        if not detached.armed or (is_guard and self._script.raids):
            detachment = None  # the script picks the nearest units to meet a raid
        elif detachment and detachment.aim is Aim.DROP:
            if not detached.of(UnitType.SHUTTLE):
                detachment = replace(detachment, aim=Aim.RAZE)
            elif is_hopeless(self._world, detachment.goal_px, detached, plan.together):
                detachment = None
        if not (army or detachment):
            return None
        fighting = any(self._is_at_grips(squad) for squad in self._squads.all)
        overdue = self._world.frame - self.started_frame > _MOST_WAITING_FRAMES
        ids = tuple(detached.id.tolist()) if detachment else ()
        together = plan.together and not (fighting or overdue)
        return Plan(plan.name, army, detachment, ids, together, plan.caution)

    def _is_at_grips(self, squad: Squad) -> bool:
        task = self.task_of(squad)
        near = task is not None and math.dist(squad.center_px, task.goal_px) < _HOME_PX
        return near and squad.is_engaged

    def _progress(self, task: Task, squad: Squad | None) -> Task | None:
        """What is left of a task, or None once it is done."""
        world = self._world
        if task.aim is Aim.FIGHT:
            quarry = world.units(task.quarry_ids).seen_since(world.frame - _QUARRY_MEMORY_FRAMES)
            if not (quarry := quarry.where(quarry.placed)):
                return None
            task = replace(task, goal_px=quarry[quarry.distances_to(quarry.center).argmin()].at)
        elif task.aim is Aim.HOLD:
            post_px = self._script.post.at_px
            return replace(task, goal_px=post_px) if world.supply < MAXED_SUPPLY else None
        elif task.aim is Aim.AMBUSH:
            return task if squad and not self._is_sprung(squad) else None
        elif self._is_razed(task.goal_px):
            return None
        if task.blocker_ids:
            standing = tuple(world.units(task.blocker_ids).id.tolist())
            return replace(task, blocker_ids=standing)
        if task.via_px and squad and math.dist(squad.center_px, task.via_px) < _PASSED_PX:
            return replace(task, via_px=None)
        return task

    def _is_sprung(self, squad: Squad) -> bool:
        """Whether an army has come to grips with an ambush. The script then gives chase."""
        near = self._world.enemies.that(IS_SOLDIER).on_ground.near(squad.center_px, _SPRUNG_PX)
        return near.where(near.visible).value > _MINOR_SHARE * squad.units.value

    def _is_razed(self, at_px: Point) -> bool:
        standing = self._world.enemy_buildings.on_ground.near(at_px, _SITE_PX)
        return self._world.last_seen_at(at_px) >= 0 and not standing

    def _waiting_place(self, squad: Squad, task: Task) -> Point | None:
        """Where a squad that is ahead of the others waits for them."""
        if not (self.plan and self.plan.together):
            return None
        terrain, latest_frames = self._world.terrain, 0.0
        for other in self._squads.all:
            its_task, leader = self.task_of(other), self._leader(other.role)
            if its_task and leader and not self.is_minor(other, leader, its_task):
                frames = its_task.frames_from(other.center_px, other.units, terrain)
                latest_frames = max(latest_frames, frames if math.isfinite(frames) else 0)
        lead_frames = latest_frames - task.frames_from(squad.center_px, squad.units, terrain)
        if lead_frames > _WAIT_ABOVE_FRAMES:
            self._waiting.setdefault(squad.id, squad.center_px)
        elif lead_frames < _GO_BELOW_FRAMES:
            self._waiting.pop(squad.id, None)
        return self._waiting.get(squad.id)

    def _is_flying_home(self, squad: Squad) -> bool:
        """A drop that is over or called off stays detached until its shuttle is back."""
        members = self._world.units(squad.units.id)
        away = math.dist(squad.center_px, self._script.post.at_px) > _HOME_PX
        loaded = (members.without(UnitType.REAVER).transport >= 0).any()
        has_shuttle = members.are(UnitType.SHUTTLE).any()
        return isinstance(squad.order, Drop) and bool(has_shuttle and (away or loaded))

    def _fly_home(self, squad: Squad) -> Order:
        home_px = self._script.post.at_px
        return Drop(home_px, self._ways.by_air(home_px))
