"""Turns plans into a task for each of our forces, as the coordinator would carry them out."""

import math

import numpy as np

from bot.orders import Drop
from bot.tactics.coordination import Coordinator
from bot.tactics.plans import Aim, Plan, Task
from bot.tactics.search.playout import PLAN, Plans
from bot.tactics.search.position import Position
from bot.tactics.search.state import NONE, TICK_FRAMES, TICKS, Record
from bot.tactics.search.teams import Team
from bot.tactics.squads import Role

_REGRET = 1.3
_REGRET_OF_A_DELAY = 0.5  # what it forgoes within the horizon can still be had beyond it


def encode(position: Position, plans: list[Plan]) -> Plans:
    encoded = np.zeros(len(plans), PLAN)
    encoded["tasks"] = position.ours["forces"]["task"]
    encoded["regret"] = [_REGRET_OF_A_DELAY if plan.only_delays else _REGRET for plan in plans]
    for plan, tasks in zip(plans, encoded["tasks"], strict=True):
        _encode(position, plan, tasks)
    return encoded


def _encode(position: Position, plan: Plan, tasks: Record) -> None:
    leader, frames = position.teams[0].squad, {}
    rows = {id(task): _row(position, task) for task in plan.tasks}
    for index, team in enumerate(position.teams):
        task = _task_of(team, plan)
        if task is None:
            continue
        is_army = task is plan.army and not task.waits
        if is_army and Coordinator.is_minor(team.squad, leader, task):
            tasks["until"][index] = 0  # the rollout policy has it follow the leader
            continue
        tasks[index] = rows[id(task)]
        if task.aim is Aim.DROP:
            flak = position.world.threat.air
            tasks["via"][index] = position.graph.stopover(team.squad.center_px, task.goal_px, flak)
        if plan.together:
            at_px, terrain = team.squad.center_px, position.world.terrain
            frames[index] = task.frames_from(at_px, team.squad.units, terrain)
    latest = max(filter(math.isfinite, frames.values()), default=0)
    for index, its_frames in frames.items():
        tasks["start"][index] = round(max(latest - its_frames, 0) / TICK_FRAMES)


def _task_of(team: Team, plan: Plan) -> Task | None:
    if team.units.id[0] in plan.detached_ids:
        return plan.detachment
    if isinstance(team.squad.order, Drop):
        return None  # it flies home
    return plan.army if team.squad.role in (Role.ARMY, Role.DETACHED) else None


def _row(position: Position, task: Task) -> tuple[float, ...]:
    graph, site, quarry = position.graph, NONE, NONE
    if task.aim is Aim.FIGHT:
        wanted = set(task.quarry_ids)
        shared = [len(wanted.intersection(group.units.id.tolist())) for group in position.groups]
        quarry = shared.index(max(shared)) if any(shared) else NONE
    elif not task.waits:
        site = position.site_at(position.theirs, task.goal_px)
    via = graph.points_px.index(task.via_px) if task.via_px else NONE
    node = graph.node_at(task.goal_px)
    return (
        *task.goal_px,
        node,
        via,
        site,
        quarry,
        0,
        TICKS,
        task.aim is Aim.DROP,
        task.waits,
    )
