"""Carries out battle plans, several at a time: who is detached, and who waits for whom."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot.orders import Order, TakeFormation
from bot.rules import TILE_PX, Point
from bot.tactics import defence, policy, tasks
from bot.tactics.outlook import Outlook
from bot.tactics.plans import Aim, BattlePlan, Detachment, Task
from bot.tactics.scripted import join
from bot.tactics.squads import Role, Squad, middle_px
from bot.world import Holder, Units

_WAIT_ABOVE_FRAMES, _GO_BELOW_FRAMES = 72, 24
_MOST_WAITING_FRAMES = 720
_LONGEST_FRAMES = 3600
"""A detachment that is still not done is stuck."""
_FIGHTING_SHARE = 0.25  # of the leader, from which a squad closes in by itself
_WAITING_RADIUS_PX = 7 * TILE_PX
_BEFORE_A_LINE_PX = 22 * TILE_PX
_RECALLED_PX = 8 * TILE_PX
_RECALLED_BOLDNESS = 0.5  # there is no way back
_RECALL_FRAMES = 64  # from the spending of the energy to the arrival


@dataclass(eq=False)
class Operation:
    """A plan under way, with its tasks as they stand now."""

    plan: BattlePlan
    started_frame: int
    teams: list[int]
    """Of its detachments, index for index."""
    waiting: dict[int, Point] = field(default_factory=dict)
    """Where each squad that is ahead of the others waits."""
    cast_frame: int | None = None


class Coordinator:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.operations: dict[str, Operation] = {}
        """By their plans' names. At most one has a task for the army."""
        self.ended_frames: dict[str, int] = {}
        self._last_team = 0

    def begin(self, plan: BattlePlan) -> None:
        """Detach a plan's units, leaving out those that another plan has taken since."""
        squads, world = self.outlook.squads, self.outlook.world
        self.end(plan.name)
        free = set(squads.members(Role.ARMY, Role.GUARD, Role.RAIDER, Role.LOOKOUT).id.tolist())
        parts, teams = [], []
        for task, unit_ids in plan.detachments:
            if ids := tuple(unit for unit in unit_ids if unit in free):
                self._last_team += 1
                squads.assign(world.units(ids), Role.DETACHED, self._last_team)
                parts.append(Detachment(task, ids))
                teams.append(self._last_team)
        plan = replace(plan, detachments=tuple(parts))
        self.operations[plan.name] = Operation(plan, world.frame, teams)

    def end(self, name: str) -> None:
        """Call a plan off. A transport of its that is out stays detached until it is home."""
        if operation := self.operations.pop(name, None):
            self.ended_frames[name] = self.outlook.world.frame
            for part in operation.plan.detachments:
                group = self._units(part)
                self.outlook.squads.dismiss(group)
                if home := tasks.give_up(self.outlook, part.task, group):
                    self.begin(BattlePlan(f"home from {name}", None, (Detachment.of(group, home),)))

    def reinforce(self, name: str, group: Units) -> None:
        """Add units to a plan's first detachment."""
        operation = self.operations[name]
        (task, ids), *rest = operation.plan.detachments
        self.outlook.squads.assign(group, Role.DETACHED, operation.teams[0])
        parts = (Detachment(task, (*ids, *group.id.tolist())), *rest)
        operation.plan = replace(operation.plan, detachments=parts)

    def staff(self) -> None:
        """Bring each plan up to date, and return the units of the parts that are over."""
        for name, operation in list(self.operations.items()):
            if self._has_recalled(operation):
                continue
            self._advance(operation)
            if not operation.plan.tasks:
                self.end(name)

    def order(self, squad: Squad) -> Order | None:
        """None if no plan has a task for the squad."""
        operation, task = self.task_of(squad)
        if operation is None or task is None:
            return None
        outlook, leader = self.outlook, self.outlook.squads.leader
        reason = operation.plan.reason or operation.plan.name
        if leader and not task.waits and self.is_minor(squad, leader, task):
            return defence.meet_raid(outlook, squad) or join(outlook, squad, leader)
        if wait_px := self._waiting_place(operation, squad, task):
            reason = f"{reason}: waiting to arrive together"
            return TakeFormation(wait_px, None, task.goal_px, _WAITING_RADIUS_PX, reason=reason)
        return tasks.order_for(outlook, squad, task, reason)

    def task_of(self, squad: Squad) -> tuple[Operation | None, Task | None]:
        for operation in self.operations.values():
            if squad.role is Role.DETACHED and squad.team in operation.teams:
                return operation, operation.plan.detachments[operation.teams.index(squad.team)].task
            if squad.role is Role.ARMY and squad.can_fight and operation.plan.army:
                return operation, operation.plan.army
        return None, None

    def is_minor(self, squad: Squad, leader: Squad, task: Task) -> bool:
        """Whether a squad of the army should join the leader rather than take on the task."""
        if squad is leader or squad.role is not Role.ARMY:
            return False
        if task.aim is Aim.FIGHT:
            return squad.value < _FIGHTING_SHARE * leader.value
        return policy.joins_leader(self.outlook.settings, squad.value, leader.value)

    def _units(self, part: Detachment) -> Units:
        world = self.outlook.world
        return world.held(part.unit_ids, Holder.TACTICS)

    def _advance(self, operation: Operation) -> None:
        outlook, plan, leader = self.outlook, operation.plan, self.outlook.squads.leader
        army = None
        if plan.army and leader:
            army = tasks.what_is_left(outlook, plan.army, leader.units, False)
        parts, teams = [], []
        for part, team in zip(plan.detachments, operation.teams, strict=True):
            group, task = self._units(part), None
            if group:
                task = tasks.what_is_left(outlook, part.task, group, plan.together)
            if task and self._is_failing(operation, task, group):
                task = tasks.give_up(outlook, task, group)
            if task:
                parts.append(Detachment.of(group, task))
                teams.append(team)
            else:
                outlook.squads.dismiss(group)
        overdue = outlook.world.frame - operation.started_frame > _MOST_WAITING_FRAMES
        together = plan.together and not (overdue or self._is_at_grips(operation))
        operation.plan = replace(plan, army=army, detachments=tuple(parts), together=together)
        operation.teams = teams

    def _is_failing(self, operation: Operation, task: Task, group: Units) -> bool:
        """Whether a detachment is wanted at home, is stuck, or has met more than it can beat."""
        outlook = self.outlook
        if task.aim is Aim.HOLD:
            return bool(outlook.raids)  # the script picks the nearest units to meet a raid
        if task.committed or task.aim is Aim.RETURN:
            return outlook.world.frame - operation.started_frame > 2 * _LONGEST_FRAMES
        if task.aim is Aim.HUNT:
            is_needed = any(raid.flying.any() and raid.armed for raid in outlook.raids)
            return is_needed or not outlook.may_roam
        if not outlook.may_roam or outlook.world.frame - operation.started_frame > _LONGEST_FRAMES:
            return True
        if task.aim not in (Aim.RAZE, Aim.CONTAIN) or not tasks.is_due(outlook):
            return False
        odds = outlook.assessment.odds_at(task.goal_px, group, middle_px(group), hit_and_run=True)
        return odds < outlook.settings.hopeless_odds

    def _has_recalled(self, operation: Operation) -> bool:
        """See a recall through. Those who arrive are a detachment, and the rest are free again."""
        outlook, plan = self.outlook, operation.plan
        if not (plan.army and plan.army.aim is Aim.PACK):
            return False
        part = next((part for part in plan.detachments if part.task.aim is Aim.RECALL), None)
        caster = self._units(part) if part else None
        if not (part and caster):
            self.end(plan.name)
            return True
        if tasks.what_is_left(outlook, part.task, caster, False):
            return False
        frame = outlook.world.frame
        operation.cast_frame = operation.cast_frame or frame
        arrived = outlook.squads.members(Role.ARMY).near(caster[0].at, _RECALLED_PX)
        if arrived and caster.near(part.task.goal_px, 2 * _RECALLED_PX):
            del self.operations[plan.name]
            self.ended_frames[plan.name] = frame
            outlook.squads.dismiss(caster)
            task = Task(Aim.RAZE, part.task.goal_px, committed=True, boldness=_RECALLED_BOLDNESS)
            parts = (Detachment.of(arrived + caster, task),)
            self.begin(
                BattlePlan(f"after {plan.name}", None, parts, reason="recalled behind the line")
            )
        elif frame - operation.cast_frame > _RECALL_FRAMES:
            self.end(plan.name)
        return True

    def _parts(self, operation: Operation) -> Iterator[tuple[Squad, Task]]:
        for squad in self.outlook.squads.all:
            its_operation, task = self.task_of(squad)
            if its_operation is operation and task:
                yield squad, task

    def _is_at_grips(self, operation: Operation) -> bool:
        """An army that stands before a line for its opener is, too: it would get no nearer."""
        has_opener = any(task.aim in (Aim.BOMB, Aim.DISABLE) for task in operation.plan.tasks)
        for squad, task in self._parts(operation):
            gap_px = math.dist(squad.center_px, task.goal_px)
            if squad.is_engaged and gap_px < tasks.HOME_PX:
                return True
            if has_opener and squad is self.outlook.squads.leader and gap_px < _BEFORE_A_LINE_PX:
                return True
        return False

    def _waiting_place(self, operation: Operation, squad: Squad, task: Task) -> Point | None:
        if not operation.plan.together:
            return None
        leader = self.outlook.squads.leader
        frames = (
            self.frames_to_go(*part)
            for part in self._parts(operation)
            if not (leader and self.is_minor(part[0], leader, part[1]))
        )
        latest_frames = max(filter(math.isfinite, frames), default=0)
        lead_frames = latest_frames - self.frames_to_go(squad, task)
        if lead_frames > _WAIT_ABOVE_FRAMES:
            operation.waiting.setdefault(squad.id, squad.center_px)
        elif lead_frames < _GO_BELOW_FRAMES:
            operation.waiting.pop(squad.id, None)
        return operation.waiting.get(squad.id)

    def frames_to_go(self, squad: Squad, task: Task, group: Units | None = None) -> float:
        """For a squad, or for a part of it."""
        outlook = self.outlook
        return task.frames_from(
            squad.center_px, group or squad.units, outlook.world, outlook.doctrine
        )
